"""Working the virtual cabinet through its GPIO lines, and looking at what it has stored."""

import json
import tempfile
from pathlib import Path

from cabinet.storage import database
from tests.rig import PINS

DATABASE = "/var/lib/cabinet/cabinet.db"


def press(cabinet, *controls, until=None):
    for control in controls:
        cabinet.tap(PINS[f"p1.{control}"])
    if until:
        cabinet.wait_for_status(until, 60)


def start(cabinet, *way, mode):
    press(cabinet, *way, "a", until=f"How to play {mode}")
    press(cabinet, "a", until=f"Playing {mode}")


def records(cabinet):
    """A copy of the store as it is on the guest's disk."""
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in "", "-wal":
            if cabinet.attempt(f"test -e {DATABASE}{suffix}")[0] == 0:
                Path(scratch, f"copy{suffix}").write_bytes(cabinet.read(DATABASE + suffix))
        return database.Database(Path(scratch, "copy")).load()[0]


def stored(cabinet, key):
    return json.loads(records(cabinet).get(key, b"{}"))
