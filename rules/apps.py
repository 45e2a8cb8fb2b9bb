from importlib import import_module

from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def import_models(self) -> None:
        """Import the games too, so that Django finds their tables."""
        super().import_models()
        # The registry imports each game, and with it the game's tables.
        import_module("rules.games")

    def ready(self) -> None:
        """Register the check of the fixtures, and load them after each migration."""
        from rules.fixtures.checks import check_fixtures
        from rules.store import load_after_migrating

        checks.register(check_fixtures, "fixtures")
        post_migrate.connect(load_after_migrating, sender=self)
