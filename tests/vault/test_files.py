import errno
import os
import sys
from types import SimpleNamespace

import pytest

from inglenook.vault import files


@pytest.mark.skipif(sys.platform == "win32", reason="no fcntl")
@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_the_drive_is_flushed_before_and_after_a_file_takes_its_name(tmp_path, monkeypatch, supported):
    path, flushes = tmp_path / "keys", []

    def fcntl(descriptor, command):
        flushes.append((os.fstat(descriptor).st_ino, command, path.exists()))
        if not supported:
            raise OSError(errno.ENOTSUP, "A network disk")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    files.write(path, b"whole")
    assert path.read_bytes() == b"whole"
    assert flushes == [(path.stat().st_ino, 51, False), (tmp_path.stat().st_ino, 51, True)]
