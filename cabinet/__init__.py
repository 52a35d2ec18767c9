"""Firmware that turns a Raspberry Pi, a stick and some buttons into an arcade machine."""
