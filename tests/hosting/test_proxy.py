"""The hosting guide's own Caddyfile and settings, in front of two processes on one PostgreSQL."""

import contextlib
import json
import os
import re
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from builder.photos.processing import MAX_PHOTO_BYTES
from tests.builder.photos.test_processing import located
from tests.clients import Browser, Editor
from tests.lists import kampfgruppe
from tests.serving import ROOT, Server, clean_environment, eventually, free_port

GUIDE = (ROOT / "docs" / "hosting.md").read_text()
SETTINGS = dict(re.findall(r"^(MUSTER_\w+)=(\S+)$", GUIDE, re.MULTILINE))
# Caddy then listens on loopback alone, signs its own certificates, and calls no other host.
LOCAL_OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    default_bind 127.0.0.1
    http_port %d
    https_port %d
"""


def is_ready(port, root_certificate):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
        ssl.create_default_context(cafile=root_certificate).wrap_socket(connection, server_hostname="localhost").close()
        return True
    return False


@contextlib.contextmanager
def caddy(folder, plain, secure, upstreams):
    """Yields the certificate to trust."""
    ours = re.search(r"```caddyfile\n{\n(.*?)```", GUIDE, re.DOTALL)[1].replace("muster.example.org", "localhost")
    ours = ours.replace(":8001 127.0.0.1:8002", ":{} 127.0.0.1:{}".format(*upstreams))
    (folder / "Caddyfile").write_text(LOCAL_OPTIONS % (plain, secure) + ours)
    root_certificate = folder / "caddy/pki/authorities/local/root.crt"
    environment = {"PATH": os.environ["PATH"]} | dict.fromkeys(
        ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)
    )
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(["caddy", "run", "--config", folder / "Caddyfile"], env=environment, stderr=log) as process,
    ):
        try:
            eventually(lambda: process.poll() is not None or is_ready(secure, root_certificate))
            assert process.poll() is None, (folder / "caddy.log").read_text()
            yield root_certificate
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def host(postgres, tmp_path_factory):
    folder, (plain, secure, *ports) = tmp_path_factory.mktemp("host"), (free_port() for _ in range(4))
    address = f"https://localhost:{secure}"
    shared = SETTINGS | {
        "MUSTER_BASE_URL": address,
        "DATABASE_URL": postgres.new_database(),
        "MUSTER_RATE_LIMITS": "lists=4",
    }
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((folder / "servers.log").open("a"))
        # Started together, with no file in common.
        servers = [
            stack.enter_context(Server(port=port, log=log, **shared | {"MUSTER_DATA_DIR": str(folder / str(port))}))
            for port in ports
        ]
        for server in servers:
            server.wait()
        trust = ssl.create_default_context(cafile=stack.enter_context(caddy(folder, plain, secure, ports)))

        def visitor(number):
            return Browser(address, context=trust, source_address=(f"127.0.0.{number}", 0))

        yield SimpleNamespace(folder=folder, address=address, plain=plain, servers=servers, visitor=visitor)


def test_starting_together_migrates_once(host):
    assert sorted("Applying" in server.said for server in host.servers) == [False, True]


def test_forms_post_and_either_process_knows_the_account(host):
    browser = host.visitor(2)
    assert "max-age" in browser.ask("/").headers["Strict-Transport-Security"]
    editor_path = browser.submit("/new/warband/", {"blank": "germany"}).headers["Location"]
    account = {"username": "jean", "password1": "vercors-1944", "password2": "vercors-1944"}
    assert browser.submit("/account/sign-up/", account).status == 302
    assert all(cookie["secure"] for cookie in browser.cookies.values())
    # Caddy picks one of the two at random.
    for _ in range(10):
        assert f"{host.address}/edit/" in browser.fetch(editor_path.replace("edit/", "links/secret/")).decode()
    editor = Editor(browser, browser.save(kampfgruppe()))
    for name in ("Hans", "Fritz"):
        editor.edit(f"name-member?member=m1&value={name}")
    assert browser.fetch(f"/l/{editor.token}/roster.pdf").startswith(b"%PDF")


def test_the_largest_photo_gets_through_and_a_larger_one_is_told_why(host):
    browser = host.visitor(9)
    page = f"/l/{Editor(browser, browser.save(kampfgruppe())).token}/photo/"
    assert browser.upload(page, located().ljust(MAX_PHOTO_BYTES)).status == 302
    refusal = browser.upload(page, located().ljust(MAX_PHOTO_BYTES + 1))
    assert (refusal.status, "the limit is 20 MB" in refusal.text) == (413, True)


def test_each_visitor_has_his_own_limit_across_processes(host):
    greedy, body = host.visitor(3), json.dumps(kampfgruppe())
    replies = [greedy.ask("/api/v1/lists", body, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)]
    assert [reply.status for reply in replies] == [201] * 4 + [429] * 2
    assert host.visitor(4).ask("/api/v1/lists", body).status == 201


def test_plain_http_is_redirected_and_a_huge_body_refused_in_words(host):
    redirect = Browser(f"http://localhost:{host.plain}").ask("/rules/")
    assert re.fullmatch(r"https://localhost(:\d+)?/rules/", redirect.headers["Location"])
    reply = host.visitor(5).upload("/import/", b"PK" + bytes(30 * 2**20))
    assert (reply.status, "the limit is 20 MB" in reply.text) == (413, True)


def test_no_log_holds_an_edit_secret(host):
    browser = host.visitor(6)
    saved = browser.save(kampfgruppe())
    path = urlsplit(saved["edit_url"]).path
    for asked in (path, f"{path}/nothing", f"/language/fr/?next={path}"):
        browser.ask(asked, Referer=saved["edit_url"])
    browser.ask(path, "no=token")
    browser.ask("/healthz")
    logs = "".join(log.read_text() for log in host.folder.glob("*.log"))
    assert "CSRF" in logs
    assert saved["edit_token"] not in logs


def test_caddy_logs_no_secret_while_muster_is_down(tmp_path):
    """That is when it would quote whole addresses. It keeps no other record of requests."""
    plain, secure, *stopped = (free_port() for _ in range(4))
    paths = [f"/{start}/s3cr3t" for start in ("edit", "join", "enter", "organise", "account/reset/MQ")]
    with caddy(tmp_path, plain, secure, stopped) as certificate, ThreadPoolExecutor(len(paths)) as pool:
        trust = ssl.create_default_context(cafile=certificate)

        def ask(path):
            Browser(f"http://localhost:{plain}").ask(path)
            return Browser(f"https://localhost:{secure}", context=trust).ask(path, Referer=path, Cookie=path).status

        assert set(pool.map(ask, paths)) == {502}
    log = (tmp_path / "caddy.log").read_text()
    assert ("connection refused" in log, "s3cr3t" in log) == (True, False)


def test_the_guides_commands_get_their_settings_as_the_service_does():
    """Only systemd reads its file exactly: a shell trips over an `&`, and `env` over quotes and comments."""
    (command,) = re.findall(r"sudo systemd-run [^}]+", GUIDE)
    service = re.findall(r"^(?:User|EnvironmentFile)=.+$", GUIDE, re.MULTILINE)
    assert re.findall(r"-p (\S+)", command) == service


def test_the_deployment_check_is_clean(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy"]
    environment = clean_environment(**SETTINGS | {"MUSTER_DATA_DIR": str(tmp_path)})
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.stdout == "System check identified no issues (0 silenced).\n", run.stderr
