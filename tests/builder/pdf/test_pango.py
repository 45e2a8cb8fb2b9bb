import shutil

import pytest

from builder.pdf.pango import how_to_install, worker_environment


@pytest.mark.parametrize(
    ("platform", "installer", "hint"),
    [
        ("win32", "apt-get", "MSYS2"),
        ("darwin", None, "brew install pango"),
        ("linux", "apt-get", "apt-get install libpango"),
        ("linux", "dnf", "dnf install pango"),
        ("linux", "pacman", "pacman -S pango"),
        ("linux", "apk", "apk add pango"),
        ("linux", None, "https://"),
    ],
)
def test_the_hint_suits_the_system(monkeypatch, platform, installer, hint):
    monkeypatch.setattr(shutil, "which", lambda name: name == installer)
    assert hint in how_to_install(platform)
    assert ("apt-get" in how_to_install(platform)) == ("apt-get" in hint)


def test_a_macs_worker_looks_in_homebrews_folder_after_the_hosts_own(monkeypatch):
    name = "DYLD_FALLBACK_LIBRARY_PATH"
    monkeypatch.delenv(name, raising=False)
    assert name not in worker_environment("linux")
    assert worker_environment("darwin")[name] == "/opt/homebrew/lib:/usr/local/lib:/usr/lib"
    monkeypatch.setenv(name, "/opt/local/lib")
    assert worker_environment("darwin")[name].startswith("/opt/local/lib:/opt/homebrew/lib:")
