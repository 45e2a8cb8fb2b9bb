"""What the army's editor offers, and where an option in hand can go."""

import itertools

import pytest
from hypothesis import given

from rules import edits as common
from rules.games import typed
from rules.stalingrad import edits
from rules.stalingrad.game import STALINGRAD
from tests.armies import CATALOGUE, MADE_UP, army, official
from tests.rules.stalingrad.strategies import armies
from tests.rules.stalingrad.test_editing import after, sheet


def open_editor(content, opened=""):
    document = typed(content)
    return STALINGRAD.editor(document, MADE_UP, sheet(document), opened)


def offered(panel):
    return {offer.choice.key: offer.choice for offer in (*panel.sure, *panel.unconfirmed)}


@pytest.mark.parametrize("row", CATALOGUE.tiles, ids=lambda row: row.id)
def test_for_every_slot_and_option_the_editor_agrees_with_the_check(row):
    content = army(row.faction, row.id, budget=None)
    slots = [slot for slot in CATALOGUE.slots if slot.tile == row.id]
    first_looks = {paged.panel.key: paged.panel for paged in open_editor(content).panels}
    assert len(open_editor(content).tiles[0].slots) == len(slots)
    for index, slot in enumerate(slots):
        panel = open_editor(content, f"t1/slot/{index}").open_panel.panel
        fitting, rest = offered(panel), {choice.key: choice for choice in panel.aside}
        assert list(offered(first_looks[panel.key])) == list(fitting)
        for option in CATALOGUE.tile_options:
            result = STALINGRAD.check(after(content, edits.SetSlot("t1", index, option.id)), CATALOGUE)
            by_the_book = option.size == slot.size and option.band in slot.bands + slot.unconfirmed_bands
            lit = not open_editor(content, f"/option/{option.id}").tiles[0].slots[index].refusal
            assert result.legal == (by_the_book and option.faction == row.faction) == lit == (option.id in fitting)
            if option.id in rest:
                assert rest[option.id].reason == "".join(finding.message for finding in result.findings)
            doubted = any(finding.code == "unconfirmed-fit" for finding in result.findings)
            assert (doubted and result.legal) == any(offer.view.id == option.id for offer in panel.unconfirmed)


def test_an_option_with_no_copy_left_is_with_the_rest():
    panel = open_editor(army("ussr", "ru-volga - - ru-ammo", "ru-siberian"), "t2/slot/2").open_panel.panel
    assert {c.key: c.reason for c in panel.aside}["ru-ammo"] == "None left: the list’s boxes hold 1 copy of Ammo."


def test_the_editor_offers_the_boxes_owned():
    found = open_editor(army("ussr", boxes={"duel-of-snipers": 2}))
    assert [offer.view.id for shelf in found.pickers[0].groups for offer in shelf.offers] == ["ru-zaytsev"]
    assert {spare.view.id: spare.left for spare in found.spares}["ru-heroic"] == 2
    assert len(found.spares) == 4


def test_a_tile_that_is_bought_keeps_its_place_in_the_picker():
    before, later = (open_editor(army("ussr", *tiles)).pickers[0].groups[0].offers for tiles in ((), ("ru-volga",)))
    assert [offer.view.id for offer in before] == [offer.view.id for offer in later]
    assert [offer.view.id for offer in later if offer.choice.taken] == ["ru-volga"]


def test_filling_goes_on_to_the_next_empty_opening_and_replacing_does_not():
    panels = open_editor(army("ussr", "ru-volga - ru-hmg-group - -")).panels
    assert [paged.panel.then for paged in panels[1:]] == ["t1/slot/2", "", "t1/slot/3", ""]


@pytest.mark.parametrize(
    ("opened", "shown"),
    [("/last", "t2/slot/0"), ("t9", ""), ("t1/slot/7", ""), ("t1/move/0", ""), ("/option/laser", ""), ("t1", "t1")],
)
def test_what_is_not_there_is_not_open(opened, shown):
    assert open_editor(army("ussr", "ru-volga", "ru-siberian"), opened).opened == shown


def test_the_question_of_boxes_is_asked_until_it_is_answered():
    question = open_editor(army("ussr")).box_question
    assert after(army("ussr"), question.only_the_first).boxes == {
        "core": 1,
        "battle-pack": 0,
        "duel-of-snipers": 0,
        "heroic-platoons": 0,
    }
    assert open_editor(after(army("ussr"), question.all).as_json()).box_question is None


@pytest.mark.parametrize("cost", [530, 450, 650, 625])
def test_every_move_and_swap_agrees_with_the_check_by_tap_and_by_drag(cost):
    content = official(cost)
    slot_views = [(place.card.id, slot_view) for place in open_editor(content).tiles for slot_view in place.slots]
    refused = 0
    for (source, lifted), (entry, target) in itertools.permutations(slot_views, 2):
        if not lifted.opening.option:
            continue
        held = {
            slot_view.key: slot_view
            for place in open_editor(content, lifted.move_key).tiles
            for slot_view in place.slots
        }[target.key]
        moved = after(content, edits.MoveOption(source, lifted.opening.index, entry, target.opening.index))
        legal = sheet(moved).result.legal
        assert legal == (not held.refusal)
        for edit in (held.place_edit, f"{lifted.drag}&{target.drop}"):
            if legal:
                assert after(content, edit) == moved
            else:
                refused += 1
                with pytest.raises(common.Refused, match=r"Wrong (size|band): "):
                    after(content, edit)
    assert refused


def test_a_refused_swap_names_the_option_that_cannot_go_back():
    content = army("germany", "ge-pzgr-1 ge-1-pzgr - - ge-panzer-3")
    slot_views = open_editor(content, "t1/move/0").tiles[0].slots
    assert [slot_view.refusal for slot_view in slot_views] == ["", "Wrong size", "Wrong size", "No swap: wrong band"]
    with pytest.raises(
        common.Refused, match=r"^Panzer III Ausf\. J cannot go back in exchange\. Wrong band: opening 1"
    ):
        after(content, slot_views[3].place_edit)


def test_a_waived_rule_refuses_nothing():
    content = army("germany", "ge-pzgr-1 ge-1-pzgr - - ge-panzer-3", waive=["slot-band"])
    assert (
        after(content, open_editor(content, "t1/move/0").tiles[0].slots[3].place_edit).tiles[0].slots[0]
        == "ge-panzer-3"
    )


@given(armies(MADE_UP))
def test_every_panel_opens_on_any_army(content):
    for opened in ("t1", "t1/slot/0", "t1/slot/4", "t1/move/0", "t1/move/999", "/option/ru-t34", "/option/laser"):
        found = open_editor(content, opened)
        result = found.sheet.result
        assert sum(place.card.cost for place in found.tiles) + found.sheet.force.set_aside_cost == result.cost
        assert (found.open_panel is not None) == (found.opened in [paged.panel.key for paged in found.panels])


def test_a_wreck_that_is_set_aside_is_offered_as_a_wreck():
    content = army("ussr", "ru-volga", round=2, set_aside=[{"piece": "ru-t34", "lost": {"T-34/76": 1}}])
    (wreck,) = (offer for offer in open_editor(content, "t1/slot/3").open_panel.panel.sure if offer.view.id == "ru-t34")
    assert (wreck.view.broken, wreck.choice.price) == (True, 0)
