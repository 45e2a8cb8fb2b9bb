"""Installed in a clean environment and run from another folder, Muster lacks nothing."""

import re
import subprocess
import sys

from tests.armies import official
from tests.clients import Browser
from tests.lists import kampfgruppe
from tests.player import pdf_pages
from tests.serving import ROOT, Server, clean_environment


def test_a_wheel_builds_prints_and_shares_both_games(tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=clean_environment(PYTHONPATH=""), check=True)

    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    pip = [sys.executable, "-m", "pip", "--python", "clean/bin/python"]
    run(*pip, "install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt", *tmp_path.glob("*.whl"))
    variables = {"MUSTER_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": ""}
    with Server(command=[tmp_path / "clean/bin/muster"], folder=tmp_path, **variables) as server:
        browser = Browser(server.wait())
        browser.fetch("/")
        for game, faction, content in (("warband", "germany", kampfgruppe()), ("stalingrad", "ussr", official(650))):
            editor = browser.fetch(browser.submit(f"/new/{game}/", {"blank": faction}).headers["Location"]).decode()
            for asset in re.findall(r'"(/static/[^"]+)"', editor):
                browser.fetch(asset)
            shared = f"/l/{browser.save(content)['id']}/"
            assert "Imprimer" in Browser(server.address).fetch(f"{shared}?lang=fr").decode()
            pdf = browser.fetch(f"{shared}roster.pdf?lang=fr")
            assert "valide" in pdf_pages(pdf)[0].lower()
        static = re.search(r"/static/\w+", editor)[0]
        for font in re.findall(r'url\("?\.\./([^")]+)', browser.fetch(f"{static}/css/fonts.css").decode()):
            assert browser.fetch(f"{static}/{font}").startswith(b"wOF2")
        assert browser.ask("/api/v1/docs").status == 200
