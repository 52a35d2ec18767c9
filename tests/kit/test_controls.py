from hypothesis import given
from hypothesis import strategies as st

from cabinet.kit.controls import DOWN, LEFT, RIGHT, STEP, UP, A, Pad


def follow(attribute, *ticks):
    pad = Pad()
    return [pad.update(held) or getattr(pad, attribute) for held in ticks]


def test_rolling_through_a_corner_turns_once():
    assert follow("turned", RIGHT, RIGHT | UP, RIGHT | UP, UP, 0) == [RIGHT, UP, 0, 0, 0]


def test_of_opposites_the_newest_wins_and_a_tie_is_neutral():
    assert follow("x", LEFT, LEFT | RIGHT, LEFT) == [-1, 1, -1]
    assert follow("direction", UP | DOWN, UP | DOWN, DOWN) == [0, 0, DOWN]
    assert follow("direction", UP | DOWN, UP | DOWN | A) == [0, 0]


def test_a_held_control_repeats_after_a_quarter_of_a_second():
    repeats = follow("repeated", *[LEFT] * 26)
    assert [tick for tick, control in enumerate(repeats) if control] == [0, 15, 20, 25]


@given(st.lists(st.integers(0, 255)))
def test_the_stick_only_points_where_it_is_held(ticks):
    pad = Pad()
    for held in ticks:
        pad.update(held)
        assert pad.direction in (0, *STEP)
        assert pad.direction & held == pad.direction
        assert {-1: held & LEFT, 0: True, 1: held & RIGHT}[pad.x]
        if held & 15 in STEP:
            assert pad.direction == held & 15
