"""`make messages` gathers the strings and compiles them; `make lint` fails if either is out of date."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).parent.parent
PO = Path("locale/fr/LC_MESSAGES/django.po")
MO = PO.with_suffix(".mo")


def gathered():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("builder", "rules", "templates", "locale"):
            shutil.copytree(ROOT / name, Path(folder, name))
        command = [sys.executable, "-m", "django", "makemessages", "-l", "fr", "--no-location", "--no-obsolete", "-v0"]
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        subprocess.run(command, cwd=folder, env=environment, check=True)
        messages = polib.pofile(Path(folder, PO).read_text(encoding="utf-8"), wrapwidth=0)
    messages.metadata.pop("POT-Creation-Date", None)
    return messages


def faults(messages):
    yield from (f"No French for: {entry.msgid}" for entry in messages if not entry.translated())
    if messages.to_binary() != (ROOT / MO).read_bytes():
        yield "The compiled translations are out of date: run `make messages`."
    checked = subprocess.run(["msgfmt", "--check-format", "-o", os.devnull, ROOT / PO], capture_output=True, text=True)
    if checked.returncode:
        yield checked.stderr


if __name__ == "__main__":
    messages = gathered()
    if "--update" in sys.argv:
        messages.save(str(ROOT / PO))
        messages.save_as_mofile(str(ROOT / MO))
    sys.exit("\n".join(faults(messages)) or None)
