"""One go at a mode: the rules, and the log of controls that can play them again."""

from array import array
from collections.abc import Iterator
from itertools import chain, repeat

from cabinet.kit.controls import PLAYER, PLAYER_BITS, STICK, A, Pad
from cabinet.kit.game import Setup
from cabinet.kit.mode import Mode

# A tick's controls fit 19 bits: a byte for each player, and the number of a pause-menu action.
PLAYABLE = (STICK | A) | (STICK | A) << PLAYER_BITS
ACTION_SHIFT = 16
# A word of the log is those 19 bits, under the number of ticks that they lasted.
RUN_SHIFT = 19
ONE_TICK = 1 << RUN_SHIFT
LONGEST_RUN = (1 << 32) - ONE_TICK
LONGEST_LOG = 250_000  # words: 1 MB, or seven hours of ten changes a second


class Go:
    def __init__(self, mode: Mode, setup: Setup) -> None:
        self.mode = mode
        self.setup = setup
        self.game = mode.rules(setup)
        self.pads = Pad(), Pad()
        self.log = array("I")

    def tick(self, held: int, action: int = 0) -> None:
        """Play one tick. `action` counts from 1 through the game's `actions`."""
        game = self.game
        game.events.clear()
        if game.over:
            return
        held &= PLAYABLE
        self._record(held | action << ACTION_SHIFT)
        p1, p2 = self.pads
        p1.update(held & PLAYER)
        p2.update(held >> PLAYER_BITS)
        game.ticks += 1
        if action:
            game.act(game.actions()[action - 1])
        game.tick(p1, p2)

    def _record(self, controls: int) -> None:
        log = self.log
        if log and log[-1] % ONE_TICK == controls and log[-1] < LONGEST_RUN:
            log[-1] += ONE_TICK
        elif len(log) < LONGEST_LOG:
            log.append(controls + ONE_TICK)
        else:
            self.game.replayable = False


def unpack(log: "array[int]") -> Iterator[tuple[int, int]]:
    """The arguments of each `Go.tick` in a log."""
    return chain.from_iterable(
        repeat((word & PLAYABLE, word % ONE_TICK >> ACTION_SHIFT), word >> RUN_SHIFT)
        for word in log
    )
