from django.db import models

# Importing a game's tables registers them.
from rules.stalingrad import models as stalingrad_models  # noqa: F401
from rules.warband import models as warband_models  # noqa: F401


class Snapshot(models.Model):
    """A game's whole catalogue as it was once loaded. Revisions point here, so a row is never changed or removed."""

    digest = models.CharField(primary_key=True, max_length=64)
    game = models.CharField(max_length=64)
    content = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
