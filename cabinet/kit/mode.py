"""A mode is one entry in the launcher: rules, a view and a bot, and how to present them."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cabinet.kit.palette import Colour

if TYPE_CHECKING:
    from cabinet.kit.game import Game, Setup
    from cabinet.kit.view import View


class Mode(NamedTuple):
    id: str  # "snake.classic"; scores are kept under it, so it never changes
    game: str  # "SNAKE"; modes of one game share a page of the launcher
    name: str  # "CLASSIC"
    blurb: str  # one line of up to 36 characters
    card: tuple[tuple[str, str], ...]  # how to play: up to four of (sprite or "", a sentence)
    colour: Colour
    assets: Path  # the folder of its sprites.txt and sounds.txt; both are optional
    rules: Callable[[Setup], Game]
    view: Callable[[Any], View[Any]]
    bot: Callable[[Any], Iterator[int]]  # given the game, yields the controls held in each tick
    version: int = 1  # raise it when the rules change; older replays are then retired
    players: int = 1
    scored: bool = True
    endless: bool = False  # it has no game over, so a paid go is timed
    has_levels: bool = False  # it reads `Setup.level` and `Setup.levels`

    @property
    def title(self) -> str:
        return f"{self.game} {self.name}"


def lazy(module: str, name: str) -> Callable[[Any], Any]:
    """A class or function that is imported on first use, so listing a mode loads none of it."""
    return lambda argument: getattr(importlib.import_module(module), name)(argument)
