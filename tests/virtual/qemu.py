"""One run of QEMU, from power-on to power-off."""

import json
import socket
import subprocess
from functools import cache

PATIENCE = 900  # seconds; only a guest that has hung takes this long to answer


def overlay(base, disk):
    """Make a disk that starts out as `base` and never changes it."""
    command = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "qcow2", "-b", base, disk]
    subprocess.run(command, check=True)


@cache
def accelerator(image):
    """KVM if it can run our kernel. Inside some virtual machines it opens, and then hangs."""
    # With no disk the kernel panics, which ends QEMU.
    command = ["qemu-system-x86_64", "-accel", "kvm", "-cpu", "max", "-m", "256", "-nodefaults"]
    command += ["-display", "none", "-no-reboot", "-serial", "stdio", "-kernel", image / "kernel"]
    command += ["-append", "console=ttyS0 quiet panic=-1"]
    try:
        trial = subprocess.run(command, input=b"", capture_output=True, timeout=5)
    except subprocess.TimeoutExpired:
        return "tcg"
    return "kvm" if b"Unable to mount root" in trial.stdout else "tcg"


class Channel:
    """Lines of JSON over a socket pair, which needs no name that two runs could both choose."""

    def __init__(self):
        near, self.far = socket.socketpair()
        with near:
            near.settimeout(PATIENCE)
            self.stream = near.makefile("rw")

    def ask(self, request):
        self.stream.write(json.dumps(request) + "\n")
        self.stream.flush()
        return self.answer()

    def answer(self):
        for line in self.stream:
            message = json.loads(line)
            if "error" in message:
                raise RuntimeError(message["error"])
            if "return" in message:
                return message["return"]
        raise ConnectionError("QEMU has exited; its console.log may say why")


class Qemu:
    def __init__(self, image, disk, kernel_options, devices, snapshot=None):
        self.monitor, self.agent = Channel(), Channel()
        monitor, agent = self.monitor.far.fileno(), self.agent.far.fileno()
        options = [
            *("-accel", accelerator(image), "-machine", "q35", "-cpu", "max"),
            *("-smp", "2", "-m", "768", "-nodefaults", "-display", "none", "-no-reboot"),
            *("-kernel", image / "kernel", "-initrd", image / "initrd"),
            *("-append", " ".join(["root=/dev/vda console=ttyS0 console=tty1", *kernel_options])),
            # Killing QEMU loses the guest's page cache. The host's outlives it, so needs no sync.
            *("-drive", f"file={disk.name},if=virtio,cache=unsafe", "-serial", "file:console.log"),
            *("-chardev", f"socket,id=monitor,fd={monitor}", "-mon", "monitor,mode=control"),
            *("-chardev", f"socket,id=agent,fd={agent}", "-device", "virtio-serial"),
            *("-device", "virtserialport,chardev=agent,name=agent"),
            *devices,
            *(("-loadvm", snapshot) if snapshot else ()),
        ]
        self.process = subprocess.Popen(
            ["qemu-system-x86_64", *options],
            cwd=disk.parent,
            stdin=subprocess.DEVNULL,
            pass_fds=(monitor, agent),
        )
        self.monitor.far.close()
        self.agent.far.close()
        try:
            self.command("qmp_capabilities")
            if not snapshot:
                self.agent.answer()
        except BaseException:
            self.kill()
            raise

    def command(self, name, arguments=None):
        return self.monitor.ask({"execute": name, "arguments": arguments or {}})

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.monitor.stream.close()
        self.agent.stream.close()
