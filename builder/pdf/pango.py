"""Helps WeasyPrint find the Pango library, and the host install it."""

import os
import shutil
import sys

from django.utils.translation import gettext as _

INSTALLERS = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "zypper": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
    "apk": "sudo apk add pango",
    "pkg": "sudo pkg install pango",
}
GUIDE = "https://doc.courtbouillon.org/weasyprint/stable/first_steps.html#installation"
# Homebrew's folders on Apple Silicon and on Intel, then the system's, which setting the variable would otherwise hide.
MAC_LIBRARY_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/usr/lib")


def worker_environment(platform: str = sys.platform) -> dict[str, str]:
    """Return a PDF worker's variables. On a Mac, a Python from python.org must be told where Homebrew puts Pango."""
    environment = dict(os.environ)
    if platform == "darwin":
        folders = [environment.get("DYLD_FALLBACK_LIBRARY_PATH"), *MAC_LIBRARY_FOLDERS]
        environment["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, folders))
    return environment


def how_to_install(platform: str = sys.platform) -> str:
    """Return the command that installs Pango on this system, or else the address of a guide."""
    if platform == "win32":
        command = "pacman -S mingw-w64-ucrt-x86_64-pango"
        return _("install MSYS2 from msys2.org, then run this in its window: %(command)s") % {"command": command}
    if platform == "darwin":
        return "brew install pango"
    return next((command for installer, command in INSTALLERS.items() if shutil.which(installer)), GUIDE)
