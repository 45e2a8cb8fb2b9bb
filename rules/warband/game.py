from django.utils.translation import gettext_lazy as _

from rules.game import Game
from rules.packs import PackSupport
from rules.play.tracker import TrackerKind, TrackerTemplates
from rules.warband import checks, edits, events, fixtures, models, pack, pricing, sheet
from rules.warband.assist import completion
from rules.warband.campaign import edits as campaign_edits
from rules.warband.campaign.campaign import WarbandCampaign
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.dialect import WarbandDialect
from rules.warband.document import Warband
from rules.warband.odds import actions, firepower
from rules.warband.play.board import WarbandBoard
from rules.warband.play.mission import ask_for_mission, shared_terms
from rules.warband.ui import charts, editor, pack_forms, pages, print_cards, step_forms

WARBAND = Game(
    id="lotow-ww2",
    slug="warband",
    name=_("Skirmish warbands"),
    tagline=_("Legends of the Old West, adapted to the Second World War"),
    entry_label=_("A man"),
    gear_label=_("Gear for the line above"),
    document=Warband,
    catalogue=WarbandCatalogue,
    tables=models.TABLES,
    fixtures=fixtures.FIXTURES,
    edits=edits.EDITS + campaign_edits.EDITS,
    check=checks.check,
    sheet=sheet.build_sheet,
    editor=editor.build_editor,
    deck=print_cards.build_deck,
    pages=pages.list_pages,
    charts=charts.CHARTS,
    rulebook=checks.RULEBOOK,
    complete=completion.complete,
    packing=PackSupport(pack.WarbandPack, pack.apply_pack, pack_forms.FORMS),
    figures=pricing.list_figures_used,
    campaigning=WarbandCampaign(),
    step_forms=step_forms.FORMS,
    leanings=completion.LEANINGS,
    dialect=WarbandDialect,
    tracker=TrackerKind(
        build=lambda sheet, terms: WarbandBoard(sheet, terms.get("side", ""), terms.get("mission", "")),
        questions=lambda sheet: [ask_for_mission()],
        shared_terms=shared_terms,
        templates=TrackerTemplates(
            board="warband/play/board.html", enemy="warband/play/enemy.html", ending="warband/play/ending.html"
        ),
    ),
    odds=actions.list_participants,
    firepower=firepower.FIREPOWER,
    for_event=events.for_event,
    round_scenarios=events.list_round_scenarios,
    sides=events.map_sides,
    shortages=("missing-miniatures",),
)
