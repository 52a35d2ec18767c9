"""Where shipped files are, and how files that people write are read."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# The wheel keeps the checkout's layout, so these hold in both.
ASSETS = Path(__file__).parent.parent / "assets"
SYSTEMD = ASSETS.parent / "systemd"

MAX_BYTES = 64 * 1024


class Fault(Exception):
    """Something that the user can put right. The message names the cause, and needs no trace."""


def read_text(path: Path) -> str:
    """The text of a settings, level or wiring file, with or without a BOM and CRLF."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Fault(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise Fault(f"larger than the limit of {MAX_BYTES // 1024} KB")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Fault(f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Fault(f"not valid TOML: {error}") from None
    except RecursionError:
        raise Fault("not valid TOML: brackets are nested too deeply") from None


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Put the file's name in front of any fault found in it."""
    try:
        yield
    except Fault as fault:
        raise Fault(f"{file}: {fault}") from None
