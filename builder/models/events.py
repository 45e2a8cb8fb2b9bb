"""A club's event: who runs it, who has entered, and who has met whom."""

import hashlib
from datetime import datetime

from django.db import models
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_lazy

from builder.models.lists import Grant, Revision, Roster
from builder.models.owners import Owner
from builder.models.tokens import new_token
from rules.document import MAX_NAME
from rules.events.results import DRAW, FIRST, SECOND, MatchResult
from rules.models import Snapshot

# In characters: twice what a list may have when it is handed in.
MOST_FOLLOWED = 50_000
MOST_DESCRIPTION = 1000


class Event(models.Model):
    class Pairing(models.TextChoices):
        SWISS = "swiss", gettext_lazy("Swiss rounds")
        ROUND_ROBIN = "round-robin", gettext_lazy("Round robin")
        LEAGUE = "league", gettext_lazy("League")

    class Ending(models.TextChoices):
        # Its planned rounds, or its round robin, have all their results. It goes on if that stops being so.
        PLAYED = "played"
        DECLARED = "declared"

    # The public page's, which gives no right.
    token = models.CharField(max_length=64, unique=True, default=new_token)
    join_token = models.CharField(max_length=64, unique=True, default=new_token)
    organiser_token = models.CharField(max_length=64, unique=True, default=new_token)
    name = models.CharField(max_length=MAX_NAME)
    date = models.DateField(null=True)
    place = models.CharField(max_length=MAX_NAME, blank=True, db_default="", default="")
    description = models.TextField(blank=True, db_default="", default="")
    pairing = models.CharField(max_length=16, choices=Pairing)
    # Only Swiss rounds are planned. With no number, they go on until the organiser ends the event.
    planned_rounds = models.PositiveIntegerField(null=True)
    # Whether it asks for Axis against Allies. `Format.side_of` gives each entry's side.
    opposes_sides = models.BooleanField(db_default=False, default=False)
    # Why it is over. This is empty while it goes on.
    ending = models.CharField(max_length=16, choices=Ending, blank=True, db_default="", default="")
    # The format, which never changes. `pack` is a pack's JSON, or empty.
    game = models.CharField(max_length=64)
    budget = models.PositiveIntegerField(null=True)
    options = models.JSONField(default=list)
    waive = models.JSONField(default=list)
    pack = models.TextField(blank=True)
    deadline = models.DateTimeField(null=True)
    # The organiser's time zone, in which the deadline is shown.
    zone = models.CharField(max_length=64, blank=True)
    # By the organiser, or by the pairing of a round.
    closed = models.BooleanField(default=False)
    rounds = models.PositiveIntegerField(default=0)
    # Set when round 1 is paired. Taking that round back does not unset it, since the players have read the lists.
    lists_shown = models.BooleanField(default=False)
    # Goes up with every change to the event, its entries or its matches. Pages are cached and refreshed by it.
    version = models.PositiveIntegerField(default=0)
    # The one-use key of the request that made it.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    created = models.DateTimeField(default=timezone.now)
    # When it was put in the bin.
    deleted = models.DateTimeField(null=True)
    # Its maker's language, for its preview. Earlier releases did not store it.
    language = models.CharField(max_length=8, blank=True, db_default="", default="")

    @property
    def is_open(self) -> bool:
        in_time = self.deadline is None or timezone.now() < self.deadline
        return in_time and not self.closed and self.ending != self.Ending.DECLARED

    @property
    def is_over(self) -> bool:
        return bool(self.ending)

    @property
    def is_copy(self) -> bool:
        """Whether it was loaded from an archive."""
        return self.key.startswith("archive:")

    @property
    def is_league(self) -> bool:
        return self.pairing == self.Pairing.LEAGUE

    @property
    def shows_lists(self) -> bool:
        return self.lists_shown or self.is_league


class Round(models.Model):
    """A round of an event: what is played in it, and its clock. Its matches name it by its number."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="round_rows", db_index=False)
    number = models.PositiveIntegerField()
    # `Event.rounds` counts the published rounds. Only the organiser sees the one after them.
    published = models.BooleanField(default=False)
    # Until then, its tables as pairs of entries' ids. They are not matches yet, so no page can show or score them.
    draft = models.JSONField(default=list)
    # The id of one of `Format.scenarios`, or empty.
    scenario = models.CharField(max_length=64, blank=True)
    # How long the clock was last set for, and when it runs out. It has no end while it is stopped.
    minutes = models.PositiveIntegerField(null=True)
    clock_ends = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_per_event_and_number")]


class Organiser(models.Model):
    """Whoever made an event, or has opened its organiser's link."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="organisers", db_index=False)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="organising")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "owner"], name="one_organiser_per_event_and_owner")]


def small_revisions() -> models.QuerySet[Revision]:
    """Return the revisions that are small enough for a league's page, which reads a hundred bands at once."""
    return Revision.objects.alias(size=Length("document")).filter(size__lte=MOST_FOLLOWED)


class Entry(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    # Nobody, if the organiser or a script entered him.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="entries")
    # Empty once he has deleted everything.
    player = models.CharField(max_length=MAX_NAME, blank=True)
    # His list as handed in, under the format but without the event's pack, and the catalogue that judged it.
    document = models.TextField(blank=True)
    catalogue = models.ForeignKey(Snapshot, models.PROTECT, null=True, related_name="+", db_index=False)
    faction = models.CharField(max_length=64, blank=True)
    illegal = models.BooleanField(default=False)
    # He is in the standings: his list was legal, or the organiser let it in.
    admitted = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)
    # The list that he is building for the event.
    draft = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="drafted_for")
    # In a league, his live band.
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="entries")
    # Who entered that band, if the seat has been handed to someone else since. The band stays his.
    band_owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")
    # The secret of the link by which the organiser hands the seat back. It works once.
    claim_token = models.CharField(max_length=64, null=True, blank=True, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    @property
    def name(self) -> str:
        return self.player if self.player and not self.lost_band else gettext("A former player")

    @cached_property
    def band(self) -> Roster | None:
        """His live band, while it is out of the bin and whoever entered it may edit it."""
        entered_by = self.band_owner_id or self.owner_id
        if self.roster is None or self.roster.deleted or entered_by is None:
            return None
        granted = Grant.objects.filter(owner=entered_by, link__roster=self.roster, link__revoked=False)
        return self.roster if self.roster.owner_id == entered_by or granted.exists() else None

    @cached_property
    def followed(self) -> Revision | None:
        """His live band as it stands, unless it has grown too large."""
        return small_revisions().filter(pk=self.band.head_id or 0).first() if self.band else None

    @property
    def lost_band(self) -> bool:
        """Whether his band is in the bin or out of his reach. The league then shows nothing of him but his results."""
        return self.roster_id is not None and self.band is None

    @property
    def has_list(self) -> bool:
        return bool(self.document) and not self.lost_band

    @property
    def plays(self) -> bool:
        return self.admitted and not self.dropped and not self.lost_band

    @property
    def fingerprint(self) -> str:
        """Tells the list that a page showed from one handed in since."""
        return hashlib.sha256(self.document.encode()).hexdigest()[:16]


class Match(models.Model):
    """Two players' meeting. builder/events/services/actions.py says who may do what in each state."""

    class State(models.TextChoices):
        # In a league, by its first player.
        PROPOSED = "proposed"
        READY = "ready"
        # Its game has begun on two phones, and may be over.
        PLAYING = "playing"
        REPORTED = "reported"
        DISPUTED = "disputed"
        CONFIRMED = "confirmed"
        BYE = "bye"

    SETTLED = (State.CONFIRMED, State.BYE)
    # Begun, but with no final result yet.
    BEGUN = (State.PLAYING, State.REPORTED, State.DISPUTED)

    event = models.ForeignKey(Event, models.CASCADE, related_name="matches")
    # None for a match that two players arranged.
    round = models.PositiveIntegerField(null=True)
    table = models.PositiveIntegerField(default=0)
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # None for a bye.
    second = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=16, choices=State, default=State.READY)
    # Empty until it has a result, which may have no scores.
    winner = models.CharField(
        max_length=8, blank=True, default="", choices=[(one, one) for one in (FIRST, DRAW, SECOND)]
    )
    first_score = models.PositiveIntegerField(null=True)
    second_score = models.PositiveIntegerField(null=True)
    # Whose word the result is, until it is confirmed.
    reporter = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    # In a dispute, the code of the result that the other player had reported.
    disputed = models.CharField(max_length=16, blank=True, default="")
    # When its game began on two phones, or else when it first had a result. None until then.
    fought = models.DateTimeField(null=True)
    # The number that each band's campaign gave this battle. None while it waits there, and 0 if it was set aside.
    first_battle = models.PositiveIntegerField(null=True)
    second_battle = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["round", "table", "pk"]

    @property
    def scores(self) -> tuple[int, int] | None:
        if self.first_score is None or self.second_score is None:
            return None
        return self.first_score, self.second_score

    @property
    def result(self) -> MatchResult | None:
        """What has been reported or confirmed."""
        return MatchResult(self.winner, self.scores) if self.winner else None

    @property
    def disputed_result(self) -> MatchResult | None:
        return MatchResult.from_code(self.disputed)

    @property
    def confirmed(self) -> bool:
        """Whether it counts in the standings, as a bye does from the start."""
        return self.state in self.SETTLED

    @property
    def asker_id(self) -> int | None:
        """The player whose proposal or report waits for an answer."""
        return self.first_id if self.state == self.State.PROPOSED else self.reporter_id

    @property
    def fought_order(self) -> tuple[datetime, int]:
        """A key that sorts matches in the order that they were fought."""
        return self.fought or self.created, self.pk

    @property
    def score_text(self) -> str:
        """What stands between the two names in a table of results."""
        if self.scores:
            return f"{self.first_score}–{self.second_score}"
        words = {FIRST: gettext("beat"), DRAW: gettext("drew with"), SECOND: gettext("lost to")}
        return words.get(self.winner, "")

    def opponent_of(self, entry: Entry) -> Entry | None:
        return self.second if entry.pk == self.first_id else self.first

    @property
    def winner_id(self) -> int | None:
        if self.state != self.State.CONFIRMED or self.winner == DRAW:
            return None
        return self.first_id if self.winner == FIRST else self.second_id
