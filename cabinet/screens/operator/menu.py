"""The operator menu's first page."""

from cabinet.screens import hubs
from cabinet.screens.menu import Confirm, Item
from cabinet.screens.operator import options, reports
from cabinet.screens.operator.code import choose_code
from cabinet.screens.operator.options import Page
from cabinet.screens.operator.switch_test import SwitchTest
from cabinet.screens.operator.wizard import Wizard


class Operator(Page):
    name = "Operator"

    def items(self) -> list[Item]:
        machine = self.machine
        return [
            self.link(options.Sound, "Volume and output."),
            self.link(options.Picture, "Rotation, overscan and scanlines."),
            self.link(options.Games, "Switch games on and off."),
            self.link(options.Credits, "Free play, or coins."),
            Item(
                "Wiring wizard",
                lambda: machine.show(Wizard(machine, trusted=True)),
                help="Teach the cabinet which switch is which.",
            ),
            Item(
                "Switch test",
                lambda: machine.show(SwitchTest(self)),
                help="See each switch work, with its bounce and the input lag.",
            ),
            self.link(Code, "Keep players out of this menu."),
            self.link(reports.Audits, "Plays, time and coins."),
            self.link(reports.System, "The board, its health and any faults."),
            self.link(reports.ClearScores, "Empty a high-score table."),
            self.link(Power, "Everything is saved first."),
        ]


class Code(Page):
    name = "Operator code"

    def items(self) -> list[Item]:
        settings = self.machine.settings
        if not settings.now.code:
            return [Item("Set a code", lambda: choose_code(self))]
        change = Item("Change the code", lambda: choose_code(self), help="Coin mode needs a code.")
        remove = Item("Remove the code", lambda: settings.change(code=""))
        return [change, remove] if settings.now.free_play else [change]


class Power(Page):
    name = "Power"

    def items(self) -> list[Item]:
        if not self.machine.devices.host.is_service:
            return [self._deed("Quit", "poweroff")]
        return [self._deed("Shut down", "poweroff"), self._deed("Reboot", "reboot")]

    def _deed(self, label: str, verb: str) -> Item:
        machine = self.machine
        ask = Confirm(self, label, lambda: machine.show(hubs.farewell(machine, verb)))
        return Item(label, lambda: machine.show(ask))
