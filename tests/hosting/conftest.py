import contextlib
import shutil
import sqlite3

import pytest

from tests.hosting.postgres import Postgres, execute
from tests.serving import Server, muster


class Installation:
    """A data folder and a database."""

    def __init__(self, folder, url=""):
        self.folder, self.url, self.file = folder, url, folder / "data" / "muster.sqlite3"
        self.variables = {"MUSTER_DATA_DIR": str(folder / "data"), "DATABASE_URL": url}

    @contextlib.contextmanager
    def serving(self, **variables):
        with Server(**self.variables | variables) as server:
            server.wait()
            yield server

    def run(self, *arguments):
        return muster(*arguments, folder=self.folder, **self.variables)

    def sql(self, statement):
        if self.url:
            return execute(self.url, statement)
        with contextlib.closing(sqlite3.connect(self.file, isolation_level=None)) as database:
            return database.execute(statement).fetchall()


@pytest.fixture(scope="session")
def postgres():
    # Tests stop processes, never the machine.
    cluster = Postgres(fsync="off")
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def migrated():
    """One installation of each kind, to be copied, since migrating takes most of a first start."""
    return {}


@pytest.fixture
def install(request, tmp_path_factory, migrated):
    def empty(kind, copy_of=None):
        url = request.getfixturevalue("postgres").new_database(copy_of) if kind == "postgresql" else ""
        return Installation(tmp_path_factory.mktemp(kind), url)

    def on(kind, *, ready=False):
        if not ready:
            return empty(kind)
        if kind not in migrated:
            first = empty(kind)
            assert first.run("manage", "migrate").returncode == 0
            migrated[kind] = first
        site = empty(kind, migrated[kind].url)
        shutil.copytree(migrated[kind].file.parent, site.file.parent)
        return site

    return on


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, install):
    return install(request.param, ready=True)
