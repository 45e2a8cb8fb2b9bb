"""A PostgreSQL of the tests' own, which they may stop."""

import os
import re
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.serving import ROOT, free_port


def programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    assert found[0], "PostgreSQL is missing: run `make test-hosting`."
    return Path(found[0]).parent


class Postgres:
    def __init__(self, fsync="on"):
        self.fsync = fsync
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="muster-postgres-")), free_port()
        # It refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        # With no locale, as on a bare server, a database is not in UTF-8 unless `createdb` asks for it.
        self.run("initdb", "--username=muster", "--auth=trust", "--no-locale", "--no-sync")
        self.start()

    def run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self.fsync}"
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self, copy_of=None):
        """Returns its URL. An empty one is made with the options that the hosting guide gives."""
        options = re.search(r"createdb (.*) muster'", (ROOT / "docs" / "hosting.md").read_text())[1].split()
        if copy_of:
            options = ["--template", copy_of.rpartition("/")[2]]
        name, server = f"muster_{secrets.token_hex(4)}", ["-h", "127.0.0.1", "-p", str(self.port), "-U", "muster"]
        subprocess.run([programs() / "createdb", *server, *options, name], check=True)
        return f"postgres://muster@127.0.0.1:{self.port}/{name}"


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None
