"""A list is a roster row and its append-only revisions. Cost and legality are never stored."""

from django.db import models
from django.utils import timezone

from builder.models.battles import Seat
from builder.models.owners import Owner
from builder.models.pack_sets import DocumentField
from builder.models.tokens import new_token
from rules.models import Snapshot


class Roster(models.Model):
    # A list made through the API has no owner, only its edit link.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="rosters")
    # Saved with the roster. None once the list is being erased.
    head = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, db_index=True)
    # The head's names, without case or accents, for searching.
    words = models.TextField(blank=True)
    # The side of a battle that it was started for.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="drafts")
    # Whether the head is in a campaign, for filtering.
    in_campaign = models.BooleanField(db_default=False, default=False)
    # The link that it was copied from. A link, since the copier's right to see the original may end with it.
    original = models.ForeignKey("Link", models.SET_NULL, null=True, related_name="+")
    # The number that it was given as a copy, as in "variant 2".
    variant_number = models.PositiveIntegerField(null=True)
    # The language that it was built in, for its preview. A list from an earlier release gets it at its next change.
    language = models.CharField(max_length=8, blank=True, db_default="", default="")

    @property
    def latest(self) -> "Revision":
        if self.head is None:
            raise Roster.DoesNotExist
        # This spares a query to whoever goes from the revision back to its list.
        self.head.roster = self
        return self.head


class Revision(models.Model):
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    # Text, not a JSON column: it comes back exactly as written, and a damaged one can still be handed over.
    document = DocumentField()
    # The digest of its `PackSet`. None if the document has no packs, or holds them itself.
    packs = models.CharField(max_length=64, null=True)  # noqa: DJ001  (a null column is added without a rewrite)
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


class Filing(models.Model):
    """How one player files a list, which may be someone else's. Nobody else sees it."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="filings", db_index=False)
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="filings")
    pinned = models.BooleanField(default=False)
    put_away = models.BooleanField(default=False)
    tags = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "roster"], name="one_filing_per_owner_and_list")]
