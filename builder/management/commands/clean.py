import argparse
from typing import Any

from django.core.management.base import CommandParser

from builder.management import cleanup
from builder.management.base import HostCommand, require_current_database


def day_count(text: str) -> int:
    if not text.isdecimal() or int(text) > 36500:
        raise argparse.ArgumentTypeError("days are a number from 0 to 36500")
    return int(text)


class Command(HostCommand):
    help = "Erases empty lists that were never edited, and all that has expired."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=day_count, default=30, help="spare lists younger than this; default: 30")
        parser.add_argument("--dry-run", action="store_true", help="count them, and erase nothing")

    def handle(self, *, days: int, dry_run: bool, **_: Any) -> str:
        require_current_database()
        count = cleanup.erase_untouched_empty_lists(days=days, pretend=dry_run)
        if dry_run:
            return f"Untouched empty lists that would be erased: {count}."
        cleanup.sweep()
        return f"Untouched empty lists erased: {count}."
