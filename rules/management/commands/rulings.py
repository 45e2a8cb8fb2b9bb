from typing import Any

from django.core.management.base import BaseCommand

from rules.games import GAMES
from rules.play.booklets import mission_cards, rally_modules

INTRODUCTION = """# Rulings

Where a game's text is silent or unreadable, Muster decides, and says so. The site shows these in both languages, on
its rule pages or at the table. To change one, edit the game's `rulings.yaml` in `fixtures/` and run `make rulings`.
"""


class Command(BaseCommand):
    help = "Writes docs/rulings.md from the fixtures."

    def handle(self, *args: Any, **options: Any) -> None:
        """Print every game's rulings as Markdown."""
        self.stdout.write(INTRODUCTION)
        sections = [(str(game.name), game.read_fixtures().rulings) for game in GAMES.values()]
        sections += [(booklet.name.en, booklet.rulings) for booklet in (mission_cards(), rally_modules())]
        for name, rulings in sections:
            self.stdout.write(f"\n## {name}\n\n")
            for ruling in rulings:
                self.stdout.write(f"- **{ruling.name.en}.** {ruling.text.en}")
