import sys
from types import SimpleNamespace

from cabinet.files import naming, read_text
from cabinet.settings.edit import render
from cabinet.settings.importers import import_wiring
from cabinet.settings.parse import parse


def check_file(args: SimpleNamespace) -> None:
    with naming(args.file):
        print(render(parse(read_text(args.file))), end="")


def import_file(args: SimpleNamespace) -> None:
    with naming(args.file):
        settings, notes = import_wiring(read_text(args.file))
    print(render(settings), end="")
    for note in notes:
        print(f"Not carried over: {note}", file=sys.stderr)
