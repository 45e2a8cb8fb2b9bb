from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from builder.management.base import HostCommand
from builder.management.restoring import restore


class Command(HostCommand):
    help = "Loads a backup, into SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="replace the data that the database holds")

    def handle(self, *, file: Path, force: bool, **_: Any) -> str:
        return f"Restored. Lists: {restore(file, overwrite=force)}. Restart any server that is running."
