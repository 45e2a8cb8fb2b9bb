from django.apps import AppConfig
from django.db.backends.signals import connection_created

from builder.management.private_files import keep_private


class BuilderConfig(AppConfig):
    name = "builder"

    def ready(self) -> None:
        connection_created.connect(keep_private)
