from contextlib import contextmanager, suppress

import pytest

from tests.virtual import images
from tests.virtual.machine import VirtualCabinet, wait_until


@pytest.fixture(scope="session")
def image():
    return images.blank()


@pytest.fixture(scope="session")
def installed_disk(image):
    return images.installed(image)


@pytest.fixture(scope="session")
def frozen_at_launcher(image, installed_disk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    with watched(VirtualCabinet.on_copy_of(installed_disk, image, folder)) as cabinet:
        cabinet.boot().wait_for_status("Wizard")
        cabinet.restart_with("[gpio]\n")
        cabinet.reboot().wait_for_status("Launcher")
        wait_until(cabinet.has_picture, "the first frame")
        cabinet.freeze()
    yield cabinet
    cabinet.disk.unlink()


@pytest.fixture
def cabinet(frozen_at_launcher, tmp_path):
    """Installed, wired to the Recalbox pins, just booted and showing the launcher."""
    with watched(frozen_at_launcher.thaw(tmp_path)) as cabinet:
        yield cabinet
    cabinet.disk.unlink()


@pytest.fixture
def new_cabinet(image, installed_disk, tmp_path):
    """Installed, with no settings yet, and switched off."""
    with watched(VirtualCabinet.on_copy_of(installed_disk, image, tmp_path)) as cabinet:
        yield cabinet
    cabinet.disk.unlink()


@contextmanager
def watched(cabinet):
    """Cut the power at the end, leaving the last screen and the log for pytest to show."""
    with cabinet:
        try:
            yield cabinet
        finally:
            if cabinet.qemu:
                with suppress(OSError):
                    cabinet.screenshot()
                    print(cabinet.journal(), f"Last screen: {cabinet.folder}/screen.ppm", sep="\n")
