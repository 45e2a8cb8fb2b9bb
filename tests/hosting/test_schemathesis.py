import json
import subprocess
import sys
from pathlib import Path

from tests.clients import Browser
from tests.lists import kampfgruppe

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def with_real_ids(description, saved):
    """Left to chance, nearly every request would stop at an unknown faction or list."""
    for game in description["components"]["schemas"]["List"]["oneOf"]:
        game["properties"]["faction"] = {"type": "string", "enum": ["germany", "ussr"]}
    for operation in description["paths"]["/api/v1/lists/{id}"].values():
        operation["parameters"][0]["schema"]["enum"] = [saved["id"]]
    return description


def test_no_request_that_the_description_suggests_gets_a_server_error(install):
    # PostgreSQL refuses more values than SQLite does.
    site = install("postgresql", ready=True)
    with site.serving(MUSTER_RATE_LIMITS="off") as server:
        browser = Browser(server.address)
        saved, description = browser.save(kampfgruppe()), json.loads(browser.fetch("/api/v1/openapi.json"))
        (site.folder / "openapi.json").write_text(json.dumps(with_real_ids(description, saved)))
        command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", f"--url={server.address}"]
        command += [f"--header=Authorization: Bearer {saved['edit_token']}", f"--checks={CHECKS}", "--no-color"]
        command += ["--seed=1", "--max-examples=10", "--phases=fuzzing", "--generation-database=none"]
        run = subprocess.run(command, cwd=site.folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:]
    assert site.sql("SELECT COUNT(*) FROM builder_roster")[0][0] > 1
