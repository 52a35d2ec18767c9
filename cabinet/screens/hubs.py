"""The screens that can be reached from anywhere.

They are imported on use. That keeps screens from importing one another in circles, and lets the
first of them be up before the rest have loaded.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from cabinet.screens.screen import Screen

if TYPE_CHECKING:
    from cabinet.kit.mode import Mode
    from cabinet.machine.machine import Machine


def preload() -> None:
    for name in "card", "attract", "resume", "operator.menu":
        importlib.import_module(f"cabinet.screens.{name}")
    for name in "textwrap", "pickle":
        importlib.import_module(name)


def never_used(machine: Machine) -> bool:
    return not machine.settings.exists and not machine.store.keys("audit/")


def first(machine: Machine, demo: Mode | None) -> Screen:
    if demo:
        from cabinet.screens.watch import Demo

        return Demo(machine, demo)
    if machine.devices.host.is_service and never_used(machine):
        return wizard(machine)
    return home(machine)


def home(machine: Machine) -> Screen:
    if ticket := machine.checkpoint.ticket:
        from cabinet.screens.resume import Resume

        return Resume(machine, ticket)
    from cabinet.screens.launcher import Launcher

    return Launcher(machine)


def card(machine: Machine, mode: Mode) -> Screen:
    from cabinet.screens.card import Card

    return Card(machine, mode)


def table(machine: Machine, mode: Mode) -> Screen:
    from cabinet.screens.table import Table

    return Table(machine, mode)


def attract(machine: Machine) -> Screen:
    from cabinet.screens.attract import Attract

    return Attract(machine)


def operator(machine: Machine) -> Screen:
    from cabinet.screens.operator.code import ask_code
    from cabinet.screens.operator.menu import Operator

    menu = Operator(machine)
    return ask_code(machine, lambda: machine.show(menu)) if machine.settings.now.code else menu


def wizard(machine: Machine) -> Screen:
    from cabinet.screens.operator.wizard import Wizard

    return Wizard(machine)


def farewell(machine: Machine, verb: str) -> Screen:
    from cabinet.screens.farewell import Farewell

    return Farewell(machine, verb)


def quitting(parent: Screen) -> Screen:
    from cabinet.screens.menu import Confirm

    return Confirm(parent, "Quit", parent.machine.stop)
