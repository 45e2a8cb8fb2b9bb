from django.utils.translation import gettext_lazy as _

from rules.game import Game
from rules.packs import Packing
from rules.stalingrad import battles, checks, edits, events, fixtures, hsts, models, pack, placing, pricing, sheet
from rules.stalingrad.assist import completion
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.odds import actions
from rules.stalingrad.ui import charts, pack_forms, pages, print_cards, workbench

STALINGRAD = Game(
    id="heroes-of-stalingrad",
    slug="stalingrad",
    name=_("Heroes of Stalingrad"),
    tagline=_("Armies built tile by tile"),
    document=Army,
    catalogue=ArmyCatalogue,
    tables=models.TABLES,
    fixtures=fixtures.FIXTURES,
    read_fixtures=fixtures.read_fixtures,
    edits=(*edits.EDITS, placing.Land),
    check=checks.check,
    sheet=sheet.sheet,
    workbench=workbench.workbench,
    deck=print_cards.deck,
    pages=pages.pages,
    charts=charts.CHARTS,
    remedies=checks.remedies_for,
    rulebook=checks.RULEBOOK,
    complete=completion.complete,
    packing=Packing(pack.ArmyPack, pack.applied, pack_forms.FORMS),
    figures=pricing.figures_used,
    leanings=completion.LEANINGS,
    as_typed=hsts.as_typed,
    briefing=battles.briefing,
    for_battle=battles.for_battle,
    odds=actions.cast,
    for_event=events.for_event,
    factions_are_sides=True,
    shortages=("not-enough-copies",),
)
