"""What the host's commands share."""

import sqlite3
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from builder.management.backups import migrations_of


class HostCommand(BaseCommand):
    # A backup must work whatever else is wrong.
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        return super().create_parser(prog_name or "muster", subcommand, **options)

    def execute(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().execute(*arguments, **options)
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database cannot be used: {error}") from error


def require_current_database() -> None:
    if migrations_of(connection)[1]:
        raise CommandError("This database is not ready for this version. Start `muster serve` on it first.")
