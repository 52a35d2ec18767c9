"""The operator's pages that report: audits and the system's health; and clearing scores."""

from functools import partial

from cabinet.kit.controls import Pad
from cabinet.kit.mode import Mode
from cabinet.screens.menu import Confirm, Item
from cabinet.screens.operator.options import Page
from cabinet.screens.screen import SECOND


class Audits(Page):
    name = "Audits"

    def items(self) -> list[Item]:
        ledger = self.machine.ledger
        total = f"{ledger.takings} coins in all. Time is in hours and minutes."
        rows = [Item("", value="PLAYS   TIME COINS", help=total)]
        for mode in self.machine.shelf.modes:
            audit = ledger.audit(mode.id)
            hours, minutes = divmod(audit["seconds"] // 60, 60)
            figures = f"{audit['plays']} {hours:3}:{minutes:02} {audit['coins']:5}"
            rows.append(Item(mode.title[:15], value=figures, help=total))
        return rows


class System(Page):
    name = "System"
    _readings: list[Item] | None = None

    def tick(self, pad: Pad) -> None:
        if self.age % SECOND == 0:
            self._readings = None
        super().tick(pad)

    def items(self) -> list[Item]:
        self._readings = self._readings or self._read()
        return self._readings

    def _read(self) -> list[Item]:
        machine, devices = self.machine, self.machine.devices
        board, celsius, low = (
            devices.host.board(),
            devices.host.celsius(),
            devices.host.under_voltage(),
        )
        supply = "UNKNOWN" if low is None else "TOO LOW!" if low else "GOOD"
        return [
            Item("Board", value=board.removeprefix("Raspberry ")[:24] or "NOT A PI", help=board),
            Item("Temperature", value="UNKNOWN" if celsius is None else f"{celsius:.0f}°C"),
            Item("Voltage", value=supply, help="If it is too low, use a stronger power supply."),
            Item("Screen", value=f"{devices.display.refresh:.0f} HZ"),
            Item("Missed frames", value=f"{machine.pacer.missed} OF {machine.pacer.frames}"),
            Item("GPIO", value=devices.gpio.backend or "NONE"),
            Item("Gamepads", value=str(len(devices.usb.pads))),
            Item("Sound", value="WORKING" if devices.speaker.ready else "NONE"),
            *(Item("Fault", value=fault[:22], help=fault) for fault in machine.notices.faults),
        ]


class ClearScores(Page):
    name = "Clear scores"

    def items(self) -> list[Item]:
        scored = [mode for mode in self.machine.shelf.modes if mode.scored]
        tables = [
            Item(
                mode.title, partial(self._ask, [mode]), str(len(self.machine.scores.table(mode.id)))
            )
            for mode in scored
        ]
        return [*tables, Item("Every game", partial(self._ask, scored))]

    def _ask(self, modes: list[Mode]) -> None:
        def clear() -> None:
            for mode in modes:
                self.machine.scores.clear(mode.id)
                # An unfinished game would enter its score again.
                if (ticket := self.machine.checkpoint.ticket) and ticket.mode == mode.id:
                    self.machine.checkpoint.clear()
            self.machine.show(self)

        what = modes[0].title if len(modes) == 1 else "every game"
        warning = f"The scores and replays of {what} will be gone for good."
        self.machine.show(Confirm(self, "Clear them", clear, warning))
