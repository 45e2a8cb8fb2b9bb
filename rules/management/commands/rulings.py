from typing import Any

from django.core.management.base import BaseCommand

from rules.games import GAMES

INTRODUCTION = """# Rulings

Where a game's text is silent or unreadable, Muster decides, and says so. The site shows these in both languages, on
its rule pages. To change one, edit the game's `rulings.yaml` in `fixtures/` and run `make rulings`.
"""


class Command(BaseCommand):
    help = "Writes docs/rulings.md from the fixtures."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(INTRODUCTION)
        for game in GAMES.values():
            self.stdout.write(f"\n## {game.name}\n\n")
            for ruling in game.read_fixtures().rulings:
                self.stdout.write(f"- **{ruling.name.en}.** {ruling.text.en}")
