"""The level map: chapters cut into pages of tiles, and a cursor that the stick moves."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.games.magnet.collection import Chapter, Entry, chapters, owner_chapter
from cabinet.kit.controls import DOWN, LEFT, RIGHT

MOST_COLUMNS, ROWS = 7, 2
NO_FOLDER = Chapter("Your Levels", "Made for this cabinet", ())


class Spot(NamedTuple):
    page: int
    tile: int


class Page(NamedTuple):
    chapter: Chapter
    number: int  # of the chapter, from 0
    first: int  # how many of the chapter's levels are on earlier pages
    entries: tuple[Entry, ...]
    owners: bool

    @property
    def columns(self) -> int:
        count = len(self.entries)
        return max(1, count if count <= MOST_COLUMNS else -(-count // ROWS))

    @property
    def last(self) -> int:
        return max(0, len(self.entries) - 1)


class Atlas:
    """The owner's chapter is there even when empty, so that no file can alter a replay."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.pages = _pages(folder)
        self.spot = Spot(0, 0)
        self.built_in = {
            entry.key: Spot(number, tile)
            for number, page in enumerate(self.pages)
            if not page.owners
            for tile, entry in enumerate(page.entries)
        }

    def __getstate__(self) -> dict[str, Any]:
        return {"folder": self.folder, "spot": tuple(self.spot)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Atlas.__init__(self, state["folder"])
        # The owner may have taken files away since.
        page = min(state["spot"][0], len(self.pages) - 1)
        self.spot = Spot(page, min(state["spot"][1], self.pages[page].last))

    @property
    def page(self) -> Page:
        return self.pages[self.spot.page]

    @property
    def entry(self) -> Entry | None:
        return self.page.entries[self.spot.tile] if self.page.entries else None

    def seek(self, wanted: Callable[[str], bool]) -> None:
        """Go to the next built-in level with a wanted key, from here on and then from the top."""
        spots = [spot for key, spot in self.built_in.items() if wanted(key)]
        self.spot = min(spots, key=lambda spot: spot < self.spot, default=self.spot)

    def beside(self, direction: int) -> Spot:
        """Where the stick leads: along the levels in order, or to the row above or below."""
        (number, tile), page = self.spot, self.page
        forward = direction in (RIGHT, DOWN)
        sideways = direction in (LEFT, RIGHT)
        width = 1 if sideways else page.columns
        row, column = divmod(tile, width)
        row += 1 if forward else -1
        if not 0 <= row <= page.last // width:
            number += 1 if forward else -1
            if not 0 <= number < len(self.pages):
                return self.spot
            page = self.pages[number]
            width = 1 if sideways else page.columns
            row = 0 if forward else page.last // width
        return Spot(number, min(row * width + min(column, width - 1), page.last))


def _pages(folder: Path | None) -> list[Page]:
    owners = owner_chapter(folder) if folder else NO_FOLDER
    pages = []
    for number, chapter in enumerate((*chapters(), owners)):
        count = len(chapter.entries)
        sheets = max(1, -(-count // (MOST_COLUMNS * ROWS)))
        for sheet in range(sheets):
            first, end = count * sheet // sheets, count * (sheet + 1) // sheets
            pages.append(
                Page(chapter, number, first, chapter.entries[first:end], chapter is owners)
            )
    return pages
