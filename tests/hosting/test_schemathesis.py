import subprocess
import sys
from pathlib import Path


def test_no_request_that_the_description_suggests_gets_a_server_error(site):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with site.serving(MUSTER_RATE_LIMITS="off") as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.address}/api/v1/openapi.json"]
        options = [
            "--seed=1",
            "--max-examples=12",
            "--phases=fuzzing,stateful",
            f"--checks={checks}",
            "--generation-database=none",
            "--no-color",
        ]
        run = subprocess.run([*command, *options], cwd=site.folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:]
