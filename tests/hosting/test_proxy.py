"""The hosting guide's own nginx file and settings, in front of two processes on one PostgreSQL."""

import contextlib
import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.clients import Browser, Editor
from tests.lists import kampfgruppe
from tests.serving import ROOT, Server, clean_environment, free_port

GUIDE = (ROOT / "docs" / "hosting.md").read_text()
SETTINGS = dict(re.findall(r"^(MUSTER_\w+)=(\S+)$", GUIDE, re.MULTILINE))
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"


@contextlib.contextmanager
def nginx(folder, plain, secure, upstreams):
    subprocess.run(
        [*CERTIFY.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True, capture_output=True
    )
    ours = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    for theirs, local in {
        "/etc/letsencrypt/live/muster.example.org": folder,
        "/var/log/nginx": folder,
        "muster.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        ":8001;": f":{upstreams[0]};",
        ":8002;": f":{upstreams[1]};",
    }.items():
        ours = ours.replace(theirs, str(local))
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {ours} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "nginx-errors.log"]) as process:
        try:
            while True:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", secure)):
                        break
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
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
        stack.enter_context(nginx(folder, plain, secure, ports))
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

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
    # Nginx takes the two in turn.
    for _ in range(4):
        assert f"{host.address}/edit/" in browser.fetch(editor_path).decode()
    editor = Editor(browser, browser.save(kampfgruppe()))
    for name in ("Hans", "Fritz"):
        editor.edit(f"name-member?member=m1&value={name}")
    assert browser.fetch(f"/l/{editor.token}/roster.pdf").startswith(b"%PDF")


def test_each_visitor_has_his_own_limit_across_processes(host):
    greedy, body = host.visitor(3), json.dumps(kampfgruppe())
    replies = [greedy.ask("/api/v1/lists", body, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)]
    assert [reply.status for reply in replies] == [201] * 4 + [429] * 2
    assert host.visitor(4).ask("/api/v1/lists", body).status == 201


def test_plain_http_is_redirected_and_a_huge_body_refused_in_words(host):
    assert Browser(f"http://localhost:{host.plain}").ask("/rules/").headers["Location"] == "https://localhost/rules/"
    reply = host.visitor(5).ask("/import/", "x", **{"Content-Length": str(30 * 2**20)})
    assert (reply.status, "the limit for a file is 20 MB" in reply.text) == (413, True)


def test_no_log_holds_an_edit_secret(host):
    browser = host.visitor(6)
    saved = browser.save(kampfgruppe())
    path = urlsplit(saved["edit_url"]).path
    for asked in (path, f"{path}/nothing", f"/language/fr/?next={path}"):
        browser.ask(asked, Referer=saved["edit_url"])
    browser.ask(path, "no=token")
    browser.ask("/healthz")
    logs = "".join(log.read_text() for log in host.folder.glob("*.log"))
    assert "GET /edit/*** 302" in logs
    assert "CSRF" in logs
    assert saved["edit_token"] not in logs


def test_the_deployment_check_is_clean(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy"]
    environment = clean_environment(**SETTINGS | {"MUSTER_DATA_DIR": str(tmp_path)})
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.stdout == "System check identified no issues (0 silenced).\n", run.stderr
