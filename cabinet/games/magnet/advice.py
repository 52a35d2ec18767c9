"""Working out a hint. This is what the child process that `search` starts does."""

import pickle
import sys
from collections.abc import Container, Iterator
from typing import NamedTuple

from cabinet.games.magnet.attempt import Attempt
from cabinet.games.magnet.board import Board, Position
from cabinet.games.magnet.solver import Verdict, solve

GUIDED_MOVES = 5
Signposts = dict[Position, str]  # positions on a way to the goal, and the next few moves from each


class Advice(NamedTuple):
    verdict: Verdict | None  # on the position that was asked about; None while it is searched
    keep: int | None  # how many of the player's moves are known to leave a way on
    signposts: Signposts
    hopeless: bool = False  # proven: not even the start has a way on


def signposts(board: Board, position: Position, moves: str) -> Iterator[tuple[Position, str]]:
    for done, way in enumerate(moves):
        yield position, moves[done : done + GUIDED_MOVES]
        if move := board.move(position, way):
            position = move.position


def advise(attempt: Attempt, known: Container[Position], limit: int) -> Iterator[Advice]:
    """Better and better advice, so that a slow machine has something to say early."""
    board = attempt.board
    trail = board.replay(attempt.route())
    good = max((done for done, position in enumerate(trail) if position in known), default=-1)
    bad = len(trail)
    advice = Advice(None, good if good >= 0 else None, {})
    yield advice
    # Every position before a solvable one is solvable too, so the last one is found by halving.
    done = attempt.moves
    while good < done:
        result = solve(board, trail[done], limit=limit)
        advice = advice._replace(verdict=advice.verdict or result.verdict)
        if result.verdict is Verdict.SOLVED:
            good = done
            found = dict(signposts(board, trail[done], result.moves))
            advice = advice._replace(keep=good, signposts=found)
        else:
            bad = done
            advice = advice._replace(hopeless=done == 0 and result.verdict is Verdict.UNSOLVABLE)
        yield advice
        done = (good + bad) // 2


def serve() -> None:
    """Read the arguments of `advise` from standard input, and write back all that it says."""
    for advice in advise(*pickle.load(sys.stdin.buffer)):
        sys.stdout.buffer.write(pickle.dumps(advice))
        sys.stdout.buffer.flush()
