"""A player for every mode of Snake."""

from collections.abc import Iterator

from cabinet.games.snake.rules.engine import SnakeGame
from cabinet.games.snake.rules.grid import CELLS
from cabinet.games.snake.rules.pilot import choose

PATIENCE = 2 * CELLS  # moves without a point, before it risks a trap rather than circle for ever


def play(game: SnakeGame) -> Iterator[int]:
    """Think once after each move, and flick the stick if that means a turn."""
    hunger = 0
    while True:
        snake, moves, score = game.snake, game.snake.moves, game.score
        way = choose(game, snake, game.targets(), CELLS if hunger < PATIENCE else 0)
        yield 0 if snake.turns or way == snake.heading else way
        while game.snake is snake and snake.moves == moves:
            yield 0
        hunger = hunger + 1 if game.score == score else 0
