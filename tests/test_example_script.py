"""The script in docs/list-format.md, which uses a name from each of builder's documented modules."""

import re
import subprocess
import sys

from tests.serving import ROOT, clean_environment, muster


def test_the_documented_script_runs(tmp_path):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/list-format.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert muster("manage", "migrate", folder=tmp_path).returncode == 0
    environment = clean_environment(PYTHONPATH=str(ROOT), MUSTER_DATA_DIR=str(tmp_path / "data"))
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith("Kampfgruppe Adler") and "4 × Schütze" in run.stdout
    assert (tmp_path / "mine.zip").read_bytes().startswith(b"PK")
