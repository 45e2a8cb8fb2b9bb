from django.utils.translation import gettext_lazy as _

from rules.game import Game
from rules.packs import PackSupport
from rules.play.tracker import TrackerKind, TrackerTemplates
from rules.stalingrad import battles, checks, edits, events, fixtures, hsts, models, pack, placing, pricing, sheet
from rules.stalingrad.assist import completion
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.dialect import ArmyDialect
from rules.stalingrad.document import Army
from rules.stalingrad.odds import actions
from rules.stalingrad.play import terms
from rules.stalingrad.play.shared_tracker import build_tracker
from rules.stalingrad.scenarios import ArmyScenarios
from rules.stalingrad.ui import charts, editor, pack_forms, pages, print_cards

STALINGRAD = Game(
    id="heroes-of-stalingrad",
    slug="stalingrad",
    name=_("Heroes of Stalingrad"),
    tagline=_("Armies built tile by tile"),
    entry_label=_("A tile"),
    gear_label=_("Options for the line above"),
    document=Army,
    catalogue=ArmyCatalogue,
    tables=models.TABLES,
    fixtures=fixtures.FIXTURES,
    edits=(*edits.EDITS, placing.Land),
    check=checks.check,
    sheet=sheet.build_sheet,
    editor=editor.build_editor,
    deck=print_cards.build_deck,
    pages=pages.list_pages,
    charts=charts.CHARTS,
    rulebook=checks.RULEBOOK,
    complete=completion.complete,
    packing=PackSupport(pack.ArmyPack, pack.apply_pack, pack_forms.FORMS),
    figures=pricing.list_figures_used,
    leanings=completion.LEANINGS,
    dialect=ArmyDialect,
    tracker=TrackerKind(
        build=build_tracker,
        templates=TrackerTemplates(
            board="stalingrad/play/board.html", boxes="stalingrad/play/boxes.html", enemy="stalingrad/play/enemy.html"
        ),
        questions=terms.questions,
        shared_terms=terms.shared_terms,
    ),
    as_typed=hsts.as_typed,
    briefing=battles.build_briefing,
    for_battle=battles.for_battle,
    scenarios=ArmyScenarios(),
    odds=actions.list_participants,
    for_event=events.for_event,
    round_scenarios=events.list_round_scenarios,
    factions_are_sides=True,
    shortages=("not-enough-copies",),
)
