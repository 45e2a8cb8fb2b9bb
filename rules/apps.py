from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


def load_catalogues(using: str, **_: Any) -> None:
    from rules.store import load_fixtures

    # After a partial or backward migration, the tables are not those that the fixtures describe.
    executor = MigrationExecutor(connection)
    if using == connection.alias and not executor.migration_plan(executor.loader.graph.leaf_nodes("rules")):
        load_fixtures()


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(load_catalogues, sender=self)
