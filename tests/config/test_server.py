"""The real server, when it is crowded and when it is stopped."""

import contextlib
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.clients import Browser, Editor
from tests.held_pdfs import crowd_the_queue, holding_pdfs
from tests.lists import kampfgruppe
from tests.serving import Server, eventually

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@contextlib.contextmanager
def server_in(data_folder):
    """With a Mac's limit on open files. It must log nothing."""
    folder = data_folder.parent
    command = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", sys.executable, "manage.py")
    variables = {"MUSTER_DATA_DIR": str(data_folder), "PYTHONPATH": str(folder)}
    with (folder / "log").open("w") as log, Server(command=command, log=log, **variables) as server:
        server.wait()
        yield server
    assert (folder / "log").read_text() == ""


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_forty_browsers_with_six_idle_connections_each_leave_room(data_folder):
    with server_in(data_folder) as server, contextlib.ExitStack() as idle:
        port = int(server.address.rpartition(":")[2])
        for _ in range(240):
            idle.enter_context(socket.create_connection(("127.0.0.1", port)))
        Editor.of_new(server.address, kampfgruppe()).edit("recruit?profile=schuetze")


def test_players_wait_their_turn_while_another_edits(tmp_path, data_folder):
    with server_in(data_folder) as server:
        crowd_the_queue(server.address, tmp_path)


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_server(tmp_path, data_folder, stop):
    with ThreadPoolExecutor(1) as player, server_in(data_folder) as server, holding_pdfs(tmp_path):
        browser = Browser(server.address)
        asked = player.submit(browser.ask, f"/l/{browser.save(kampfgruppe())['id']}/roster.pdf")
        eventually(lambda: list(tmp_path.glob("*.busy")))
        os.kill(server.process.pid, stop)
        eventually(lambda: not is_running(next(tmp_path.glob("*.busy")).stem))
        if stop == signal.SIGTERM:
            assert (asked.result().status, server.process.wait()) == (503, 0)
            assert "stopping or restarting" in asked.result().text
