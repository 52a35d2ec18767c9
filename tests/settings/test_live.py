import errno

import pytest


def turn_volume_down(rig):
    rig.open_operator_menu()
    rig.choose("Sound")
    rig.press("left", "b", "b")


def test_the_menu_and_the_owner_share_one_file(cabinet):
    rig = cabinet("# my notes\n[sound]\nvolume = 5  # not too loud\n")
    path = rig.folders.settings
    turn_volume_down(rig)
    assert path.read_text() == "# my notes\n[sound]\nvolume = 4  # not too loud\n"
    path.write_text(path.read_text() + "[display]\nrotation = 90\n")
    rig.wait(1.1)
    assert rig.monitor.canvas.size == (240, 320)
    assert rig.machine.settings.now.volume == 4


def test_the_first_change_writes_a_commented_file(cabinet):
    rig = cabinet(None, service=False)
    turn_volume_down(rig)
    assert "volume = 6  # 0 to 10" in rig.folders.settings.read_text()


@pytest.mark.parametrize("bad", ["[sound]\nvolume = 11", "[sound", "version = 2", "", "#" * 70_000])
def test_a_bad_file_never_stops_the_boot_and_is_never_overwritten(cabinet, bad):
    rig = cabinet("[gpio.p1]\nright = 12")
    rig.folders.settings.write_text(bad)
    rig.power_cycle()
    assert "settings.toml: " in rig.faults
    rig.press(12)
    assert rig.machine.screen.mode.game == "MAGNET"
    turn_volume_down(rig)
    assert (rig.folders.settings.read_text(), rig.footer) == (bad, "CANNOT SAVE")
    rig.folders.settings.write_text("version = 1")
    rig.wait(3)
    assert rig.faults == ""
    assert "volume = 6" in rig.folders.settings.read_text()


def test_a_save_that_is_cut_short_leaves_the_old_settings_whole(cabinet, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    rig = cabinet("[sound]\nvolume = 5\n")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        turn_volume_down(rig)
        assert "Cannot save settings: No space left" in rig.faults
        assert rig.folders.settings.read_text() == "[sound]\nvolume = 5\n"
    rig.wait(2)
    assert rig.folders.settings.read_text() == "[sound]\nvolume = 4\n"
