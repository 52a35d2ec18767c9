"""From the edges of switches to the named controls that are held in each tick."""

from cabinet.kit.controls import CONTROLS, PLAYER_BITS, STICK
from cabinet.settings.model import Settings
from drivers.gpio.chip import HEADER_PINS
from drivers.gpio.source import Plan
from drivers.source import Edge

# The desktop's keys, and the I-PAC's. O and Power are those of the Picade's overlay.
KEYS = {
    "p1.up": "up", "p1.down": "down", "p1.left": "left", "p1.right": "right",
    "p1.a": "space,z,left ctrl", "p1.b": "x,b,left alt",
    "p1.start": "return,enter,1,o", "p1.coin": "5",
    "p2.up": "r", "p2.down": "f", "p2.left": "d", "p2.right": "g",
    "p2.a": "a", "p2.b": "s", "p2.start": "2", "p2.coin": "6",
    "back": "escape,p", "service": "tab", "power": "power",
}  # fmt: skip
PAD = {
    "up": "axis1-,hat0up", "down": "axis1+,hat0down",
    "left": "axis0-,hat0left", "right": "axis0+,hat0right",
    "a": "button0", "b": "button1", "start": "button9", "coin": "button8",
}  # fmt: skip
STANDARD = {f"key:{key}": control for control, keys in KEYS.items() for key in keys.split(",")} | {
    f"pad{player}:{switch}": f"p{player}.{button}"
    for player in (1, 2)
    for button, switches in PAD.items()
    for switch in switches.split(",")
}
# An owner who names the switch for one of these wants no other to work it.
EXCLUSIVE = ("p1.coin", "p2.coin", "service", "power")
NOISE_FILTERED = ("p1.coin", "p2.coin", "power")
EVERYTHING = -1
LONGEST_BACKLOG = 16  # changes of one control; only a chattering switch has more


def control_names(settings: Settings) -> dict[str, str]:
    """The control that each switch works."""
    replaced = settings.usb.keys() & EXCLUSIVE
    names = {switch: name for switch, name in STANDARD.items() if name not in replaced}
    # Elsewhere that key is one of player 2's buttons, and must not give credits.
    if settings.wiring.preset == "picade-overlay":
        names["key:i"] = "p1.coin"
    names |= {switch: name for name, switch in settings.usb.items() if switch}
    return names | {f"gpio:{pin}": name for name, pin in settings.wiring.pins.items()}


def gpio_plan(settings: Settings, listen: bool) -> Plan:
    wiring = settings.wiring
    high = wiring.active_high
    return Plan(
        backend=wiring.backend,
        chip=wiring.chip,
        inputs=sorted(wiring.pins.values()),
        filtered=[pin for name, pin in wiring.pins.items() if name in NOISE_FILTERED],
        active_high=range(max([HEADER_PINS, *wiring.pins.values()]) + 1)
        if high is True
        else high or (),
        lockouts={pin: ms / 1000 for pin, ms in wiring.lockout_ms.items()},
        outputs=[*wiring.grounds, *wiring.lamps.values()],
        reserved=wiring.reserved,
        listen=listen,
    )


class Switchboard:
    """Changes queue up, and each is seen for at least a tick, so no tap is too short."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.closed: set[str] = set()
        self.held = 0
        self.wanted = 0  # what will be held once the queue is empty
        self._changes: list[int] = []

    def rewire(self, names: dict[str, str]) -> None:
        self.names = names
        self._follow()

    def feed(self, edge: Edge) -> None:
        (self.closed.add if edge.closed else self.closed.discard)(edge.switch)
        self._follow()

    def _follow(self) -> None:
        wanted = sum({CONTROLS[self.names[switch]] for switch in self.closed & self.names.keys()})
        flips, self.wanted = wanted ^ self.wanted, wanted
        while flips:
            bit = flips & -flips
            flips ^= bit
            if self._changes.count(bit) < LONGEST_BACKLOG:
                self._changes.append(bit)
            else:
                self._changes.remove(bit)  # two changes cancel

    def step(self) -> int:
        """The controls for the next tick."""
        if self._changes:
            changes, self._changes, done = self._changes, [], 0
            for bit in changes:
                if bit & done:
                    self._changes.append(bit)
                    # What came later waits too, to keep its order; but not for a chatterer.
                    if changes.count(bit) <= LONGEST_BACKLOG // 2:
                        done = EVERYTHING
                    continue
                self.held ^= bit
                done |= bit
                # One push of a stick a tick, or two in one frame would lose their order.
                for stick in STICK, STICK << PLAYER_BITS:
                    if bit & stick & self.held:
                        done |= stick
        return self.held
