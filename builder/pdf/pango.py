"""How to install Pango, which WeasyPrint needs, on this system."""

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


def how_to_install(platform: str = sys.platform) -> str:
    if platform == "win32":
        command = "pacman -S mingw-w64-ucrt-x86_64-pango"
        return _("install MSYS2 from msys2.org, then run this in its window: %(command)s") % {"command": command}
    if platform == "darwin":
        return "brew install pango"
    return next((command for installer, command in INSTALLERS.items() if shutil.which(installer)), GUIDE)
