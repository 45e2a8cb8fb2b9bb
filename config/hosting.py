"""The host's commands. Django is set up before this is imported."""

import argparse

from django.db import connection

from builder.management import cleanup
from builder.management.backups import back_up, migrations_of
from builder.management.restoring import restore
from config.errors import CommandFailed


def run(arguments: argparse.Namespace) -> str:
    """Returns what was done."""
    if arguments.command == "backup":
        if arguments.file.exists() and not arguments.force:
            raise CommandFailed(f"{arguments.file} exists. Choose another name, or add --force.")
        if not arguments.file.parent.is_dir():
            raise CommandFailed(f"There is no folder {arguments.file.parent}.")
        back_up(arguments.file)
        return f"Backed up to {arguments.file}."
    if arguments.command == "restore":
        count = restore(arguments.file, overwrite=arguments.force)
        return f"Restored. Lists: {count}. Restart any server that is running."
    if migrations_of(connection)[1]:
        raise CommandFailed("This database is not ready for this version. Start `muster serve` on it first.")
    if arguments.command == "remove":
        if (roster := cleanup.roster_at(arguments.link)) is None:
            raise CommandFailed("No list has this link.")
        roster.delete()
        return "The list is erased, with its history, its games and its links."
    count = cleanup.erase_untouched_empty_lists(days=arguments.days, pretend=arguments.dry_run)
    if arguments.dry_run:
        return f"Untouched empty lists that would be erased: {count}."
    cleanup.sweep()
    return f"Untouched empty lists erased: {count}."
