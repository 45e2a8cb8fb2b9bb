"""A warband's campaign, as `builder` sees it."""

from django.utils.translation import gettext as _

from rules.campaigns import Campaigning, LogLine
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.force import Force


class WarbandCampaign(Campaigning[Warband, WarbandCatalogue]):
    def steps(self, document: Warband) -> list[str]:
        if document.standing is None:
            return ["found"]
        return [document.standing.phase, "adjust", "discharge"]

    def progress(self, document: Warband) -> list[tuple[str, bool]]:
        stages = {
            _("Result"): ["result"],
            _("Fates"): ["fates"],
            _("Experience"): ["advances"],
            _("Income"): ["dice", "income"],
            _("Buying"): ["camp", "container", "ready"],
        }
        return (
            [(name, document.standing.phase in phases) for name, phases in stages.items()] if document.standing else []
        )

    def battles(self, document: Warband) -> int | None:
        return document.standing.battles if document.standing else None

    def worth(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        return Force(document, catalogue).worth

    def treasury(self, document: Warband, catalogue: WarbandCatalogue) -> int:
        return Force(document, catalogue).treasury or 0

    def funded(self, document: Warband, catalogue: WarbandCatalogue, treasury: int) -> Warband:
        assert document.standing, "only a band in a campaign has a ledger"
        return document.but(standing=document.standing.but(funds=treasury + self.worth(document, catalogue)))

    def continuing(self, document: Warband, previous: Warband | None) -> Warband:
        if previous is None or previous.standing is None:
            return document if document.standing is None else document.lacking("standing")
        # A revision from before the campaign must not bring back the founding limits.
        limits = {"stage": previous.stage, "budget": previous.budget} if document.standing is None else {}
        return document.but(standing=previous.standing, **limits)

    def split(self, document: Warband) -> tuple[Warband, tuple[LogLine, ...]]:
        return (
            document.lacking("campaign") if "campaign" in document.model_fields_set else document
        ), document.campaign

    def joined(self, document: Warband, notes: tuple[LogLine, ...]) -> Warband:
        return document.but(campaign=notes)
