"""Servers whose PDFs take as long as a test wants."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

from tests.clients import Browser, Editor
from tests.lists import kampfgruppe
from tests.serving import eventually

# Stands in for WeasyPrint, so that a job lasts until the test ends it.
HELD_WEASYPRINT = """
import os, pathlib, sys, time, types
folder = pathlib.Path(__file__).parent
class Anything:
    etree_element = {}
    def __init__(self, *arguments, **options): pass
    def write_pdf(self, **options):
        (folder / f"{os.getpid()}.busy").touch()
        while not (folder / "go").exists(): time.sleep(0.02)
        return b"%PDF"
HTML = CSS = Attachment = URLFetcher = Anything
sys.modules["weasyprint.text.fonts"] = types.SimpleNamespace(FontConfiguration=Anything)
"""


@contextlib.contextmanager
def holding_pdfs(folder):
    """With `folder` as its PYTHONPATH, a server finishes no PDF until the block ends."""
    (folder / "weasyprint.py").write_text(HELD_WEASYPRINT)
    try:
        yield
    finally:
        (folder / "go").touch()


def crowd_the_queue(address, folder, meanwhile=lambda: None):
    """Seventy ask at once. Six find the queue full, a player edits while the others wait, and those all get theirs."""
    editor = Editor.of_new(address, kampfgruppe())
    tokens = [editor.browser.save(kampfgruppe())["id"] for _ in range(40)]
    with ThreadPoolExecutor(70) as players, holding_pdfs(folder):
        asked = [players.submit(Browser(address).ask, f"/l/{token}/roster.pdf") for token in tokens + tokens[:30]]
        eventually(lambda: sum(reply.done() for reply in asked) >= 6)
        editor.edit("recruit?profile=schuetze")
        meanwhile()
        assert ["many PDFs" in reply.result().text for reply in asked if reply.done()] == [True] * 6
    assert [reply.result().content for reply in asked].count(b"%PDF") == 64
