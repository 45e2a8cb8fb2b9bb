import json
import logging
import socket
import urllib.request

import pytest

from config.logs import MaskingFormatter
from config.network import lan_addresses
from tests.clients import Browser, Editor
from tests.lists import kampfgruppe
from tests.player import pdf_pages
from tests.serving import Server, muster, serving


@pytest.mark.parametrize(
    ("content", "status", "said"),
    [
        (json.dumps(kampfgruppe()), 0, "121 / 200 pts\nLegal"),
        (json.dumps(kampfgruppe(budget=100)), 1, "21 over the budget"),
        (json.dumps(kampfgruppe(budget="x")), 2, "list.json: The list, budget: this must be a whole number"),
        (None, 2, "list.json: No such file"),
    ],
)
def test_check(tmp_path, content, status, said):
    if content:
        (tmp_path / "list.json").write_text(content)
    run = muster("check", "list.json", folder=tmp_path)
    assert run.returncode == status
    assert said in run.stdout + run.stderr
    assert not (tmp_path / "data").exists()


def test_check_as_json_and_pdf(tmp_path):
    (tmp_path / "list.json").write_text(json.dumps(kampfgruppe()))
    result = json.loads(muster("check", "list.json", "--json", folder=tmp_path).stdout)
    assert result == {"legal": True, "cost": 121, "upkeep": 2, "findings": []}
    assert muster("pdf", "list.json", "-o", "out.pdf", "--lang", "fr", folder=tmp_path).returncode == 0
    assert "Servant" in pdf_pages((tmp_path / "out.pdf").read_bytes())[0]


def test_a_list_and_the_secret_key_outlive_a_restart(data_folder):
    with serving(MUSTER_DATA_DIR=str(data_folder)) as address:
        saved = json.load(urllib.request.urlopen(f"{address}/api/v1/lists", json.dumps(kampfgruppe()).encode()))
        assert saved["share_url"].startswith("http://127.0.0.1:")
    key = (data_folder / "secret-key").read_text()
    with serving(MUSTER_DATA_DIR=str(data_folder)) as address:
        assert json.load(urllib.request.urlopen(f"{address}/api/v1/lists/{saved['id']}"))["list"] == kampfgruppe()
    assert (data_folder / "secret-key").read_text() == key


@pytest.mark.parametrize("chosen", [[], ["10.0.0.7"]], ids=["found", "chosen"])
def test_lan_puts_this_computers_address_in_links_and_the_hosts_lists_stay_where_they_were(data_folder, chosen):
    # Bound to loopback, so that the test opens nothing to the network.
    with Server("--lan", *chosen, "--host", "127.0.0.1", MUSTER_DATA_DIR=str(data_folder)) as running:
        address = running.wait()
        assert address.startswith(f"http://{(chosen or lan_addresses())[0]}:")
        own_address = running.process.stdout.readline().split()[-1].rstrip("/")
        assert own_address == f"http://127.0.0.1:{address.rpartition(':')[2]}"
        phone = Browser(own_address)
        saved = json.loads(
            phone.fetch("/api/v1/lists", json.dumps(kampfgruppe()), Host=address.removeprefix("http://"))
        )
        assert saved["share_url"].startswith(f"{address}/l/")
        assert Editor.of_new(own_address, kampfgruppe()).edit("rename?value=Mine").status == 200


def test_a_busy_port_and_a_bad_address_are_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in muster("serve", "--port", taken.getsockname()[1], folder=tmp_path).stderr
    assert "must look like" in muster("serve", "--port", 0, folder=tmp_path, MUSTER_BASE_URL="example.org").stderr


def test_logs_mask_edit_links():
    record = logging.makeLogRecord({"msg": "Not Found: %s", "args": ("/edit/s3cr3t",)})
    assert MaskingFormatter().format(record) == "Not Found: /edit/***"


def test_check_in_a_terminal_without_accents(tmp_path):
    (tmp_path / "list.json").write_text(json.dumps(kampfgruppe(name="Müller")))
    run = muster("check", "list.json", folder=tmp_path, PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stdout[:6]) == (0, "M?ller")


def test_typed_text_prints_as_cards_that_check(tmp_path):
    (tmp_path / "list.txt").write_text("Allemagne - 200\nLeutnant Adler : PM\n3 x Schütze : fuzil", encoding="cp1252")
    printed = muster("pdf", "list.txt", "-o", "out.pdf", "--cards", folder=tmp_path)
    assert "is read as Rifle" in printed.stderr
    assert "4. Schütze" in pdf_pages((tmp_path / "out.pdf").read_bytes())[0]
    assert json.loads(muster("check", "out.pdf", "--json", folder=tmp_path).stdout)["cost"] == 92


def test_manage_reaches_djangos_commands_and_the_hosts(tmp_path, data_folder):
    refused = muster("manage", "changepassword", "nobody", folder=tmp_path)
    assert (refused.returncode, "user 'nobody' does not exist" in refused.stderr) == (1, True)
    for command in (["clean"], ["manage", "clean"]):
        assert (
            muster(*command, "--dry-run", folder=tmp_path).stdout == "Untouched empty lists that would be erased: 0.\n"
        )
    assert muster("clean", "--days", "soon", folder=tmp_path).returncode == 2
