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
from tests.lists import kampfgruppe
from tests.serving import Server, eventually

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
# Stands in for WeasyPrint, so that a job lasts until the test ends it.
HELD_PRESS = """
import os, pathlib, sys, time, types
folder = pathlib.Path(__file__).parent
class Anything:
    def __init__(self, *arguments, **options): pass
    def write_pdf(self, **options):
        (folder / f"{os.getpid()}.busy").touch()
        while not (folder / "go").exists(): time.sleep(0.02)
        return b"%PDF"
HTML = CSS = Attachment = URLFetcher = Anything
sys.modules["weasyprint.text.fonts"] = types.SimpleNamespace(FontConfiguration=Anything)
"""


@contextlib.contextmanager
def held_server(folder, ulimit="-n 256"):
    (folder / "weasyprint.py").write_text(HELD_PRESS)
    command = ("sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", sys.executable, "manage.py")
    variables = {"MUSTER_DATA_DIR": str(folder / "data"), "PYTHONPATH": str(folder)}
    with (folder / "log").open("w") as log, Server(command=command, log=log, **variables) as server:
        server.wait()
        try:
            yield server
        finally:
            (folder / "go").touch()
    assert (folder / "log").read_text() == ""


def threads_of(server):
    return len(list(Path(f"/proc/{server.process.pid}/task").iterdir()))


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.mark.parametrize("ulimit", ["-n 256", "-S -n 256"])
def test_idle_connections_give_way(tmp_path, ulimit):
    with held_server(tmp_path, ulimit) as server, contextlib.ExitStack() as idle:
        port = int(server.address.rpartition(":")[2])
        for _ in range(240):
            idle.enter_context(socket.create_connection(("127.0.0.1", port)))
        Editor.of_new(server.address, kampfgruppe()).edit("recruit?profile=schuetze")


@linux_only
def test_forty_players_wait_their_turn_while_another_edits(tmp_path):
    with ThreadPoolExecutor(46) as players, held_server(tmp_path) as server:
        editor, at_rest = Editor.of_new(server.address, kampfgruppe()), threads_of(server)
        tokens = [editor.browser.save(kampfgruppe())["id"] for _ in range(40)]
        paths = [f"/l/{token}/roster.pdf" for token in tokens + tokens[:1] * 6]
        asked = [players.submit(Browser(server.address).ask, path) for path in paths]
        eventually(lambda: threads_of(server) >= at_rest + 44)
        editor.edit("recruit?profile=schuetze")
        assert not any(reply.done() for reply in asked)
        (tmp_path / "go").touch()
        assert {reply.result().content for reply in asked} == {b"%PDF"}
        # One more gives back the idle workers' memory.
        eventually(lambda: threads_of(server) <= at_rest + 1)


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_server(tmp_path, stop):
    with ThreadPoolExecutor(1) as player, held_server(tmp_path) as server:
        browser = Browser(server.address)
        asked = player.submit(browser.ask, f"/l/{browser.save(kampfgruppe())['id']}/roster.pdf")
        eventually(lambda: list(tmp_path.glob("*.busy")))
        os.kill(server.process.pid, stop)
        eventually(lambda: not is_running(next(tmp_path.glob("*.busy")).stem))
        if stop == signal.SIGTERM:
            assert (asked.result().status, server.process.wait()) == (503, 0)
            assert "stopping or restarting" in asked.result().text
