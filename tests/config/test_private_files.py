import os

import pytest

from tests.clients import Browser
from tests.lists import kampfgruppe
from tests.serving import Server, muster


@pytest.fixture
def open_folder(tmp_path):
    before = os.umask(0o022)
    (tmp_path / "data").mkdir(mode=0o755)
    yield tmp_path / "data"
    os.umask(before)


def exposed(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_size and path.stat().st_mode & 0o077]


def test_nothing_in_a_folder_that_others_can_read_is_readable_to_them(open_folder):
    assert muster("manage", "migrate", folder=open_folder.parent).returncode == 0
    assert exposed(open_folder) == []
    # As an earlier release left it.
    (open_folder / "muster.sqlite3").chmod(0o644)
    with Server(MUSTER_DATA_DIR=str(open_folder)) as server:
        Browser(server.wait()).save(kampfgruppe())
        assert (open_folder / "muster.sqlite3-wal").stat().st_size
        assert exposed(open_folder) == []
    assert open_folder.stat().st_mode & 0o777 == 0o755
