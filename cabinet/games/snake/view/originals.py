"""Classic and Wrap."""

import pygame

from cabinet.games.snake.rules.grid import place
from cabinet.games.snake.rules.originals import OpenBoard
from cabinet.kit.palette import GREEN, PINE, RED
from cabinet.kit.view import View


class ClassicView(View[OpenBoard]):
    def draw(self, field: pygame.Surface) -> None:
        field.fill(PINE)
        for cell in (*self.game.snake.body, self.game.food):
            if cell is not None:
                x, y = place(cell)
                field.fill(RED if cell == self.game.food else GREEN, (x * 12, y * 12, 11, 11))


WrapView = ClassicView
