import os

from cabinet.games.magnet import search
from cabinet.games.magnet.attempt import Attempt
from cabinet.games.magnet.collection import REFERENCE
from cabinet.games.magnet.guide import Guide
from cabinet.games.magnet.level import read_level
from tests.games.magnet.visits import write_level


def guide_after(level, ways, **options):
    guide = Guide(Attempt(level), **options)
    for way in ways:
        assert guide.attempt.move(way)
        guide.update()
    return guide


def ask(guide):
    guide.ask()
    for _ in range(10):
        guide.update()
    if guide.search:
        guide.search.thread.join()
        guide.update()
    return guide.words


def test_on_the_stored_solution_it_answers_at_once_and_guides_five_moves():
    guide = guide_after(read_level(REFERENCE), "UUUUUU")
    guide.ask()
    guide.update()
    assert guide.search is None
    followed = ""
    while guide.ways:
        followed += guide.ways[0]
        guide.attempt.move(guide.ways[0])
        guide.update()
    assert (followed, guide.words) == ("RDDDD", "")


def test_off_the_stored_solution_it_searches_and_ignoring_it_ends_it(tmp_path):
    guide = guide_after(read_level(write_level(tmp_path, "@... ....", "...@ ....")), "R")
    assert (ask(guide), guide.ways) == ("FOLLOW THE ARROW", "RR")
    guide.attempt.move("D")
    guide.update()
    assert guide.words == ""


def test_a_proven_dead_end_counts_down_the_fewest_undos(tmp_path):
    # The block can never be let go of again, once it has been touched.
    level = read_level(write_level(tmp_path, "@...A..", ".@..A.."))
    guide = guide_after(level, "RRRRL")
    assert ask(guide) == "DEAD END! UNDO 3"
    for words in "UNDO 2 MORE", "UNDO 1 MORE", "FOLLOW THE ARROW":
        guide.attempt.undo()
        guide.update()
        assert guide.words == words
    assert guide.ways == "L"


def test_giving_up_is_not_called_a_dead_end():
    guide = guide_after(read_level(REFERENCE), "UUDDDD", limit=5)
    assert ask(guide) == "GAVE UP LOOKING. UNDO 2 TO BE SAFE"


def test_an_impossible_level_is_called_so(tmp_path):
    guide = guide_after(read_level(write_level(tmp_path, "@.#.", "..#@")), "R")
    assert ask(guide) == "THIS LEVEL HAS NO SOLUTION"


def test_the_child_is_niced_and_a_move_ends_it():
    guide = guide_after(read_level(REFERENCE), "D")
    guide.ask()
    while not (guide.search and guide.search.advice):
        guide.update()
    running = guide.search
    assert os.getpriority(os.PRIO_PROCESS, running.child.pid) == search.NICENESS
    guide.attempt.move("D")
    guide.update()
    running.thread.join()
    assert running.child.returncode < 0


def test_a_child_that_cannot_start_is_only_giving_up(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "COMMAND", [str(tmp_path / "missing")])
    assert ask(guide_after(read_level(REFERENCE), "D")).startswith("GAVE UP")
