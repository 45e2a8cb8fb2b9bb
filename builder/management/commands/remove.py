from typing import Any

from django.core.management.base import CommandError, CommandParser

from builder.management import cleanup
from builder.management.base import HostCommand, require_current_database
from builder.models import Roster
from builder.services import removal


class Command(HostCommand):
    help = "Erases a list for good."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK", help="any of its links")

    def handle(self, *, link: str, **_: Any) -> str:
        require_current_database()
        if (roster := cleanup.roster_at(link)) is None:
            raise CommandError("No list has this link.")
        removal.erase(Roster.objects.filter(pk=roster.pk))
        return "The list is erased, with its history, its photos, its games and its links."
