"""Shortest solutions, proven so by a breadth-first search."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from cabinet.games.magnet.board import Board, Position

HINT_LIMIT = 200_000
PROGRESS_EVERY = 2_000


class Verdict(Enum):
    SOLVED = auto()
    UNSOLVABLE = auto()  # proven: no way on exists
    LIMIT_REACHED = auto()  # unknown: there may be a way on


class Result(NamedTuple):
    verdict: Verdict
    moves: str  # empty unless solved
    positions: int


def solve(
    board: Board,
    start: Position | None = None,
    limit: int = HINT_LIMIT,
    progress: Callable[[int, int], None] | None = None,
) -> Result:
    """A shortest way from `start` (by default the level's own) to the goal.

    `progress` is called now and then with the positions searched and the fewest moves that a
    solution can have. It may raise to stop the search.
    """
    start = start or board.start
    layers = [{start.layout: start.player}]
    seen = dict(layers[0])
    positions = 0
    while layers[-1]:
        if layers[-1].get(board.goal.layout, 0) & board.goal.player:
            return Result(Verdict.SOLVED, _retrace(board, layers), positions)
        layer: dict[int, int] = {}
        for layout, players in layers[-1].items():
            if positions >= limit:
                return Result(Verdict.LIMIT_REACHED, "", positions)
            positions += 1
            if progress and positions % PROGRESS_EVERY == 0:
                progress(positions, len(layers))
            for _, after, arrived in board.successors(layout, players):
                known = seen.get(after, 0)
                if new := arrived & ~known:
                    seen[after] = known | new
                    layer[after] = layer.get(after, 0) | new
        layers.append(layer)
    return Result(Verdict.UNSOLVABLE, "", positions)


def _retrace(board: Board, layers: list[dict[int, int]]) -> str:
    moves = ""
    here = board.goal
    for layer in reversed(layers[:-1]):
        way, here = next(board.predecessors(here, layer))
        moves = way + moves
    return moves
