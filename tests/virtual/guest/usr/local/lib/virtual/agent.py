"""Runs in the guest. Each line from the host is a call, in JSON, and gets one line back."""

import base64
import io
import json
import subprocess
import time
from pathlib import Path

from gamepad import Gamepad

PORT = Path("/dev/virtio-ports/agent")
gamepads = {}


def run(command):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-ec", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def read(path):
    return base64.b64encode(Path(path).read_bytes()).decode()


def write(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(base64.b64decode(data))


def pull(line, steps):
    """Timed here, so that the host's delays cannot stretch a pulse."""
    for high, seconds in steps:
        Path(f"/run/gpio-lines/sim_gpio{line}/pull").write_text("pull-up" if high else "pull-down")
        time.sleep(seconds)


def plug(port):
    gamepads[port] = Gamepad(port)


def gamepad(port, action, *arguments):
    getattr(gamepads[port], action)(*arguments)


def answer(request):
    name, *arguments = json.loads(request)
    calls = {call.__name__: call for call in (run, read, write, pull, plug, gamepad)}
    try:
        return {"return": calls[name](*arguments)}
    except OSError as error:
        return {"error": str(error)}


while not PORT.exists():
    time.sleep(0.1)
with PORT.open("r+b", buffering=0) as port:  # it can be opened only once
    stream = io.BufferedRWPair(port, port)
    stream.write(b'{"return": "ready"}\n')
    stream.flush()
    for request in stream:
        stream.write(json.dumps(answer(request)).encode() + b"\n")
        stream.flush()
