from typing import Any

from django.core.management.base import CommandError, CommandParser

from builder.accounts import keys
from builder.management.base import HostCommand, require_current_database
from builder.models import Owner


class Command(HostCommand):
    help = "Prints a player's key, which opens all that is his."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, metavar="NUMBER", help="the player's number, from `muster find`")

    def handle(self, *, number: int, **_: Any) -> str:
        require_current_database()
        owner = Owner.objects.filter(pk=number).first()
        if owner is None:
            raise CommandError("No player has this number. Look for him with `muster find NAME`.")
        code = keys.format_key(keys.key_of(owner))
        return f"{code}\nGive it to him alone. He types it under Account, Use my key (Compte, Utiliser ma clé)."
