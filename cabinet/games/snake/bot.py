"""A player for every mode of Snake."""

from collections.abc import Iterator

from cabinet.games.snake.rules.engine import SnakeGame
from cabinet.games.snake.rules.pilot import choose


def play(game: SnakeGame) -> Iterator[int]:
    """Think once after each move, and flick the stick if that means a turn."""
    while True:
        snake = game.snake
        moves = snake.moves
        way = snake.heading if snake.turns else choose(game, snake)
        yield 0 if way == snake.heading else way
        while game.snake is snake and snake.moves == moves:
            yield 0
