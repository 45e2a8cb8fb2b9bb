from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from builder.management.backups import back_up
from builder.management.base import HostCommand


class Command(HostCommand):
    help = "Copies all the data to a file, even while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *, file: Path, force: bool, **_: Any) -> str:
        if file.exists() and not force:
            raise CommandError(f"{file} exists. Choose another name, or add --force.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        back_up(file)
        return f"Backed up to {file}."
