import errno
import os
from pathlib import Path

import pytest

from zasady.errors import UsageError
from zasady.files.writing import check_writable, write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and /dev")


def test_writes_utf8_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "save.json"
    check_writable(path)
    assert list(tmp_path.iterdir()) == []
    write_atomically(path, "ż\n")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"\xc5\xbc\n")


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "save.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UsageError, match="no space left"):
        write_atomically(path, "new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@posix
def test_a_link_and_a_mode_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix
def test_standard_output_keeps_what_came_before(capfd):
    print("before")
    write_atomically(Path("/dev/stdout"), "after\n")
    assert capfd.readouterr().out == "before\nafter\n"


@pytest.mark.parametrize(("name", "reason"), [(".", "it is a folder"), ("absent/save", "its folder does not exist")])
def test_a_bad_path_is_refused_early_and_late(name, reason, tmp_path):
    with pytest.raises(UsageError, match=reason):
        check_writable(tmp_path / name)
    with pytest.raises(UsageError, match=reason):
        write_atomically(tmp_path / name, "")
