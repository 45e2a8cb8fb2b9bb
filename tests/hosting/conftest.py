import contextlib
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


@pytest.fixture(scope="package")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def install(request, tmp_path_factory):
    def on(kind):
        url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else ""
        return Installation(tmp_path_factory.mktemp(kind), url)

    return on


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, install):
    return install(request.param)
