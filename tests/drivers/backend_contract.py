"""What every GPIO back end must do. The virtual cabinet runs this file against real lines."""

import time


def check(claim, set_pin, read_pin, patience=0):
    """`claim(pull_up, outputs)` gives the lines. `patience` is for back ends that have a thread."""

    def edges_after(pin, high):
        set_pin(pin, high)
        give_up = time.monotonic() + patience
        while not (edges := lines.edges()) and time.monotonic() < give_up:
            time.sleep(0.01)
        return edges

    for _ in range(2):  # closing must free the pins
        lines = claim({5: True, 6: False}, [13])
        assert lines.levels() == {5: True, 6: False}
        lines.edges()
        for pin, high in (5, False), (6, True), (5, True), (6, False):
            before = time.monotonic()
            ((seen, level, stamp),) = edges_after(pin, high)
            assert (seen, level) == (pin, high)
            assert before <= stamp <= time.monotonic()
            assert lines.levels()[pin] is high
        assert lines.edges() == []
        assert not read_pin(13)
        lines.drive(13, True)
        assert read_pin(13)
        lines.drive(13, False)
        lines.close()
