"""Snake."""

from cabinet.files import ASSETS
from cabinet.kit.mode import Mode, lazy
from cabinet.kit.palette import CYAN, LIME

FOLDER = ASSETS / "snake"
_bot = lazy(f"{__name__}.bot", "play")

MODES = (
    Mode(
        id="snake.classic",
        game="SNAKE",
        name="CLASSIC",
        blurb="Every bite makes you faster",
        card=(
            ("", "Steer to the apples. Each is a point, and makes you longer and faster."),
            ("", "The edge is deadly, and so is your own body."),
        ),
        colour=LIME,
        assets=FOLDER,
        rules=lazy(f"{__name__}.rules.originals", "Classic"),
        view=lazy(f"{__name__}.view.originals", "ClassicView"),
        bot=_bot,
    ),
    Mode(
        id="snake.wrap",
        game="SNAKE",
        name="WRAP",
        blurb="No edges, and no slow start",
        card=(
            ("", "Eat the stars. The longer you are, the more each one is worth."),
            ("", "Leave by one edge and come back by the other."),
        ),
        colour=CYAN,
        assets=FOLDER,
        rules=lazy(f"{__name__}.rules.originals", "Wrap"),
        view=lazy(f"{__name__}.view.originals", "WrapView"),
        bot=_bot,
    ),
)
