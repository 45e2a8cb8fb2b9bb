"""A list is a roster row and its append-only revisions. Cost and legality are never stored."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from builder.play import models as play_models  # noqa: F401  (registers its tables)
from rules.models import Snapshot


def new_token() -> str:
    """128 random bits. It ends in a letter or a digit, since chats cut punctuation off the end of a link."""
    while not (token := secrets.token_urlsafe(17)).isalnum():
        pass
    return token


class Owner(models.Model):
    """A browser, of whose cookie only the hash is kept, or an account."""

    key_hash = models.CharField(max_length=64, unique=True)
    # With an account, no cookie has this hash: the session holds it.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="owner")
    # By game, the fields that seed his new lists: the boxes and miniatures that he owns. Under `rally`, his board.
    belongings = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)


class Battle(models.Model):
    token = models.CharField(max_length=64, unique=True, default=new_token)
    host = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="battles")
    game = models.CharField(max_length=64)
    terms = models.JSONField()
    created = models.DateTimeField(default=timezone.now)


class Seat(models.Model):
    """One side of a battle. Its token is the invitation to hand in an army."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="seats")
    # The army as it was handed in, so that nobody changes his after seeing the other's. Empty until then.
    document = models.TextField(blank=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_seat_per_side")]


class Roster(models.Model):
    # A list made through the API has no owner, only its edit link.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="rosters")
    head = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, db_index=True)
    # The head's names, folded for searching.
    words = models.TextField(blank=True)
    # The side of a battle that it was started for.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="drafts")

    @property
    def latest(self) -> "Revision":
        assert self.head is not None, "a roster and its first revision are saved together"
        return self.head


class Revision(models.Model):
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    # Text, not a JSON column: it comes back exactly as written, and a damaged one can still be handed over.
    document = models.TextField()
    catalogue = models.ForeignKey(Snapshot, models.PROTECT, related_name="+", db_index=False)
    # The one-use key of the request that made it.
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001  (nulls never collide in the constraint)
    # The numbers of the revisions that undo and redo would bring back.
    undo_to = models.PositiveIntegerField(null=True)
    redo_to = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["roster", "number"], name="one_revision_per_number"),
            models.UniqueConstraint(fields=["roster", "key"], name="one_revision_per_key"),
        ]


class Link(models.Model):
    class Kind(models.TextChoices):
        LIVE = "live"
        FROZEN = "frozen"
        EDIT = "edit"
        FOLLOW = "follow"

    token = models.CharField(max_length=64, unique=True, default=new_token)
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="links")
    kind = models.CharField(max_length=16, choices=Kind)
    revoked = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # A frozen link's list, the catalogue that judged it, and its sheet in each language as it was shown that day.
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    catalogue = models.ForeignKey(Snapshot, models.PROTECT, null=True, related_name="+", db_index=False)
    record = models.JSONField(null=True)

    @property
    def shows(self) -> Revision:
        return self.revision or self.roster.latest


class Grant(models.Model):
    """A browser has opened an edit link. The right lasts as long as that link does."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="grants")
    link = models.ForeignKey(Link, models.CASCADE, related_name="grants")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "link"], name="one_grant_per_owner_and_link")]


class OwnPack(models.Model):
    """A pack on a player's shelf. A list that uses it holds a copy of its own."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="packs")
    game = models.CharField(max_length=64)
    pack_id = models.CharField(max_length=64)
    content = models.TextField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "pack_id"], name="one_pack_per_owner_and_id")]


class Line(models.Model):
    """A campaign's ledger and diary, append-only. The treasury is the sum of the amounts."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="lines", db_index=False)
    kind = models.CharField(max_length=16)
    battle = models.PositiveIntegerField()
    en = models.TextField(blank=True)
    fr = models.TextField(blank=True)
    amount = models.IntegerField()
    rating = models.IntegerField()
    treasury = models.IntegerField()
    # The number of the revision that it was written on top of. None if it was imported.
    after = models.PositiveIntegerField(null=True)
    # A diary line of a sequence that was undone. The ledger gets a reversing line instead.
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["roster", "kind"])]


class Usage(models.Model):
    """How much of one limit one visitor has used, until a Unix time."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField()
    until = models.BigIntegerField()


class SiteKey(models.Model):
    """One row. Processes that share a database must sign sessions alike, whatever their own data folders hold."""

    value = models.TextField()
