"""All the hardware in one bundle, so that tests and benchmarks can pass in their own."""

from collections.abc import Callable
from typing import NamedTuple

from drivers.display import Display
from drivers.gpio.source import Gpio
from drivers.host import Host
from drivers.source import Source
from drivers.speaker import Speaker
from drivers.usb import Usb


class Devices(NamedTuple):
    display: Display
    speaker: Speaker
    gpio: Gpio
    usb: Usb
    host: Host
    clock: Callable[[], float]
    sleep: Callable[[float], None]

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.gpio, self.usb
