"""Each of the virtual cabinet's controls reaches the firmware through the sandbox."""

import pytest

from tests.virtual.machine import wait_until

pytestmark = pytest.mark.virtual

A = 25


def test_a_gpio_button(cabinet):
    cabinet.tap(A)
    cabinet.wait_for_status("How to play", seconds=30)


def test_a_key(cabinet):
    cabinet.tap_keys("z")
    cabinet.wait_for_status("How to play", seconds=30)


def test_a_gamepad_plugged_in_late(cabinet):
    def open_devices():
        links = cabinet.attempt(f"readlink /proc/{cabinet.service('MainPID')}/fd/*")[1]
        return {link for link in links.split() if link.startswith("/dev/input/")}

    before = open_devices()
    gamepad = cabinet.plug_gamepad()
    # SDL opens it for a moment to look at it, so seeing it open once is not enough.
    wait_until(lambda: open_devices() & open_devices() > before, "the gamepad to be opened")
    gamepad.tap(1)
    cabinet.wait_for_status("Scores of", seconds=30)
    gamepad.unplug()
    wait_until(lambda: open_devices() == before, "the gamepad to be let go")
