"""The floor: a bare pygame program. It is run as a script, and imports nothing of ours."""

import _socket
import os

import pygame

pygame.init()
pygame.display.set_mode((320, 240))
pygame.display.flip()
_socket.socket(_socket.AF_UNIX, _socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    pygame.display.flip()
    clock.tick(60)
