"""A battle's report. Nothing is stored for it: it is read from the ledger and from the revisions around the battle."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder.models import Line, Roster
from builder.reading import Reading, read_if_sound
from rules.common.text import signed
from rules.play.campaigns import Aftermath, BattleStates, LogLine


@dataclass(frozen=True)
class Report:
    """All that a report shows, in the active language."""

    battle: int
    # It is `won`, `drawn` or `lost`. An imported diary may not say.
    outcome: str
    headline: str
    income: int
    treasury: int
    rating_before: int | None
    rating: int
    fallen: tuple[str, ...]
    aftermath: Aftermath

    @property
    def title(self) -> str:
        return _("Battle %(battle)s") % {"battle": self.battle}

    @property
    def silhouette(self) -> str:
        return {"won": "star-medal", "lost": "medical-pack"}.get(self.outcome, "treasure-map")

    @property
    def figures(self) -> dict[str, str]:
        """The income, the treasury and the rating, by their labels."""
        rating = str(self.rating) if self.rating_before is None else f"{self.rating_before} → {self.rating}"
        return {_("Income"): signed(self.income), _("Treasury after battle"): str(self.treasury), _("Rating"): rating}


def outcome_of(reading: Reading, opening: Line) -> str:
    assert reading.game.campaigning
    return reading.game.campaigning.outcome(LogLine(kind="battle", en=opening.en)) or ""


def count_outcomes(roster: Roster, reading: Reading) -> Counter[str]:
    """Count the battles in the diary that were `won`, `drawn` and `lost`."""
    return Counter(outcome_of(reading, line) for line in roster.lines.filter(kind="battle", undone=False))


def reported_battles(roster: Roster) -> QuerySet[Line]:
    """Return the opening line of each battle that has a report, the latest first."""
    standing = roster.lines.filter(undone=False)
    return standing.filter(kind="battle", battle__in=standing.filter(kind="tally").values("battle")).order_by("-pk")


def read_states(roster: Roster, opening: Line, tally: Line) -> BattleStates[Any] | None:
    """Return the band's states around a battle, or None if the battle was imported or one of them is damaged."""
    if opening.after is None or tally.after is None:
        return None
    following = roster.lines.filter(kind="battle", undone=False, pk__gt=tally.pk).order_by("pk").first()
    last = following.after if following and following.after else roster.latest.number
    numbers = (opening.after, opening.after + 1, tally.after + 1, last)
    found = {revision.number: read_if_sound(revision) for revision in roster.revisions.filter(number__in=numbers)}
    documents = [found.get(number) for number in numbers]
    return BattleStates(*documents) if all(documents) else None


def find_report(roster: Roster, reading: Reading, battle: int) -> Report | None:
    """Return a battle's report, or None if its sequence has not ended or was undone. `reading` is the band today."""
    campaigning = reading.game.campaigning
    standing = roster.lines.filter(undone=False).order_by("pk")
    opening = standing.filter(kind="battle", battle=battle).last()
    tally = opening and standing.filter(kind="tally", battle=battle, pk__gt=opening.pk).first()
    if campaigning is None or opening is None or tally is None:
        return None
    sequence = standing.filter(pk__range=(opening.pk, tally.pk))
    # The step that ends a sequence writes its income, and then the tally.
    income = sequence.filter(kind="coin").last()
    if states := read_states(roster, opening, tally):
        catalogue = Reading(states.settled).catalogue
        aftermath = campaigning.aftermath(states, catalogue)
        rating_before: int | None = campaigning.rating(states.before, catalogue)
    else:
        aftermath = Aftermath()
        rating_before = standing.filter(kind="tally", pk__lt=opening.pk).values_list("rating", flat=True).last()
    return Report(
        battle=battle,
        outcome=outcome_of(reading, opening),
        headline=str(opening),
        income=income.amount if income else 0,
        treasury=tally.treasury,
        rating_before=rating_before,
        rating=tally.rating,
        fallen=tuple(str(line) for line in sequence.filter(kind="fallen")),
        aftermath=aftermath,
    )
