import shutil

import pytest

from tests.serving import muster


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    assert muster("manage", "migrate", folder=folder).returncode == 0
    return folder / "data"


@pytest.fixture
def data_folder(tmp_path, migrated_folder):
    """The test's data folder with its database ready, since migrating takes most of a first start."""
    shutil.copytree(migrated_folder, tmp_path / "data", ignore=shutil.ignore_patterns("secret-key"))
    return tmp_path / "data"
