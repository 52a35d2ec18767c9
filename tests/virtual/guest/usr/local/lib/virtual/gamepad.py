"""A "zero delay" USB encoder, made with uinput."""

import fcntl
import os
import struct

# From <linux/uinput.h> and <linux/input-event-codes.h>.
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_PHYS = 0x40045564, 0x40045565, 0x4008556C
EV_SYN, EV_KEY, EV_ABS, BTN_JOYSTICK, BUS_USB = 0, 1, 3, 0x120, 3

NAME = b"DragonRise Inc.   Generic   USB  Joystick  "
BUTTONS = 12


class Gamepad:
    def __init__(self, port):
        self.device = device = os.open("/dev/uinput", os.O_WRONLY)
        fcntl.ioctl(device, UI_SET_EVBIT, EV_KEY)
        fcntl.ioctl(device, UI_SET_EVBIT, EV_ABS)
        for button in range(BUTTONS):
            fcntl.ioctl(device, UI_SET_KEYBIT, BTN_JOYSTICK + button)
        for axis in 0, 1:
            fcntl.ioctl(device, UI_ABS_SETUP, struct.pack("H6i", axis, 0, -127, 127, 0, 0, 0))
        fcntl.ioctl(device, UI_SET_PHYS, f"usb-0000:01:00.0-1.{port}/input0\0".encode())
        identity = struct.pack("4H80sI", BUS_USB, 0x0079, 0x0006, 0x0110, NAME, 0)
        fcntl.ioctl(device, UI_DEV_SETUP, identity)
        fcntl.ioctl(device, UI_DEV_CREATE)

    def button(self, number, down):
        self.send((EV_KEY, BTN_JOYSTICK + number, down))

    def stick(self, x, y):
        self.send((EV_ABS, 0, 127 * x), (EV_ABS, 1, 127 * y))

    def unplug(self):
        os.close(self.device)

    def send(self, *events):
        for event in (*events, (EV_SYN, 0, 0)):
            os.write(self.device, struct.pack("2l2Hi", 0, 0, *event))
