"""Work that must not hold up a frame: disk writes, and loading."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")


def _throw(error: BaseException) -> None:
    raise error


class Background:
    """A thread a job, so that a stalled disk cannot keep a game from loading."""

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._finished: deque[Callable[[], None]] = deque()

    def run(
        self,
        job: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[BaseException], None] = _throw,
    ) -> None:
        """Do `job` off the loop, and hand its result to `then`, or its error to `failed`, on it."""

        def work() -> None:
            try:
                self._finished.append(partial(then, job()))
            except BaseException as error:
                self._finished.append(partial(failed, error))

        self._waiting.append(work)

    def pump(self) -> None:
        """Call it just after a flip, when there is most time to spare."""
        while self._waiting:
            self._start(self._waiting.pop(0))
        while self._finished:
            self._finished.popleft()()

    def _start(self, work: Callable[[], None]) -> None:
        threading.Thread(target=work, daemon=True).start()


class Inline(Background):
    """The same with no threads, for the virtual clock."""

    def _start(self, work: Callable[[], None]) -> None:
        work()
