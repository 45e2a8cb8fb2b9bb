"""A warband's campaign, as `builder` sees it."""

import random
from collections.abc import Hashable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

from rules.play.campaigns import Aftermath, BattleStates, CampaignRules, LogLine
from rules.warband.campaign import orders, upkeep
from rules.warband.campaign.battle import OUTCOMES
from rules.warband.campaign.report import build_aftermath
from rules.warband.campaign.step import CampaignStep, map_numbers
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Standing, Warband
from rules.warband.force import Force, rating_of

# No battle changes these fields of a band or a member, so taking one back leaves them.
KEPT_AFTER_UNDOING = ("name", "notes", "banner", "photo", "painted")


class WarbandCampaign(CampaignRules[Warband, WarbandCatalogue]):
    def steps(self, document: Warband) -> list[str]:
        """List the slugs of the steps on offer: the next of the sequence, then those open at any time."""
        if document.standing is None:
            return ["found"]
        members = {member.id for member in document.members}
        improving = any(advance.member in members for advance in document.standing.advances)
        phase: str = document.standing.phase
        if document.standing.tables is None:
            first = ["improve" if improving else phase]
        else:
            # The tables join experience and income in one step, and advances wait until the player wants them.
            first = ["rewards" if phase == "advances" else phase, *["improve"] * improving]
        return [*first, "record", "correct", "adjust", "discharge", "tables"]

    def progress(self, document: Warband) -> list[tuple[str, bool]]:
        """List the stages after a battle by name, each with whether the band is at it."""
        step = self.steps(document)[0]
        stages = {
            _("Result"): ["result"],
            _("Injuries"): ["fates"],
            _("Experience"): ["advances", "improve", "rewards"],
            _("Income"): ["dice", "income"],
            _("Buying"): ["camp", "container", "ready"],
        }
        if document.standing and document.standing.tables and step not in stages[_("Income")]:
            # The tables give the income along with the experience.
            del stages[_("Income")]
        return [(name, step in steps) for name, steps in stages.items()] if document.standing else []

    def battles(self, document: Warband) -> int | None:
        """Count the battles that the band has fought, or return None outside a campaign."""
        return document.standing.battles if document.standing else None

    def outcome(self, line: LogLine) -> str | None:
        """Read `won`, `drawn` or `lost` from the English words that open a battle in the diary."""
        with override("en"):
            return next((outcome for outcome, word in OUTCOMES.items() if line.en.startswith(str(word))), None)

    def aftermath(self, states: BattleStates[Warband], catalogue: WarbandCatalogue) -> Aftermath:
        """Work out what a battle made of each member who came through it."""
        return build_aftermath(states, catalogue)

    def holdings(self, document: Warband) -> Hashable:
        """Return each member's profile, gear and skills, and the stash, whatever their order."""
        members = frozenset(
            (man.id, man.profile, man.formation_skill, tuple(sorted(man.gear + man.found + man.skills)))
            for man in document.members
        )
        return members, tuple(sorted(stored.item for stored in document.stash))

    def worth(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        """Return what was paid for the band's members and its stash."""
        return Force(document, catalogue).worth

    def rating(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        """Return the band's rating, from its size and its experience."""
        return rating_of(document, catalogue)

    def treasury(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        """Return the points that the band has left to spend."""
        return Force(document, catalogue).treasury or 0

    def spare(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        """Return the treasury, less the upkeep of the next game."""
        force = Force(document, catalogue)
        return (force.treasury or 0) - upkeep.total_due(force)

    def funded(self, document: Warband, catalogue: WarbandCatalogue, treasury: int) -> Warband:
        """Return the band with its funds set so that it shows this treasury."""
        assert document.standing, "only a band in a campaign has a ledger"
        return document.but(standing=document.standing.but(funds=treasury + self.worth(document, catalogue)))

    def continuing(self, document: Warband, previous: Warband | None) -> Warband:
        """Return the band with the campaign state of `previous` in place of its own."""
        if previous is None or previous.standing is None:
            return document if document.standing is None else document.lacking("standing")
        # A revision from before the campaign must not bring back the founding limits.
        limits = {"stage": previous.stage, "budget": previous.budget} if document.standing is None else {}
        return document.but(standing=previous.standing, **limits)

    def followed(
        self, document: Warband, previous: Warband, catalogue: WarbandCatalogue
    ) -> tuple[Warband, list[LogLine]]:
        """Update deliveries and members' numbers after an edit.

        Return the band, and diary lines for changed records.
        """
        assert document.standing, "only a band in a campaign has a diary"
        before = Force(previous, catalogue)
        standing = orders.follow_moved_items(document.standing, before, Force(document, catalogue))
        # A man whom the diary may name gets his number back if his removal is undone.
        known = {member: number for member, number in standing.numbers.items() if number <= standing.enlisted}
        standing = standing.but(numbers=known | map_numbers(previous))
        standing = standing.but(numbers=standing.numbers | map_numbers(document.but(standing=standing)))
        step = CampaignStep(document.but(standing=standing), catalogue, random.Random())
        for man in before.fighters:
            step.log_record_changes(man, gettext_noop("Correction for %(name)s: %(changes)s."))
        return document.but(standing=Standing.read(standing.as_json())), step.notes

    def with_names(self, document: Warband, later: Warband) -> Warband:
        """Return the band from before a battle, with the names, notes, photos and paint that it was given later."""

        def words(source: Warband | Member, own: Warband | Member) -> dict[str, object]:
            """Return those of these fields in which `source` differs from `own`."""
            names = [name for name in KEPT_AFTER_UNDOING if name in type(own).model_fields]
            return {name: value for name in names if (value := getattr(source, name)) != getattr(own, name)}

        # A recruit may have been given a dead man's id. Only those who were at the battle have a streak.
        veterans = {member.id: member for member in later.members if "streak" in member.record.model_fields_set}
        members = (member.but(**words(veterans.get(member.id, member), member)) for member in document.members)
        return document.with_entries(members).but(**words(later, document))

    def split(self, document: Warband) -> tuple[Warband, tuple[LogLine, ...]]:
        """Separate an exported band into its list, and its ledger and diary."""
        return (
            document.lacking("campaign") if "campaign" in document.model_fields_set else document
        ), document.campaign

    def joined(self, document: Warband, notes: tuple[LogLine, ...]) -> Warband:
        """Put the ledger and the diary into the band's document, for export."""
        return document.but(campaign=notes)
