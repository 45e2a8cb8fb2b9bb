"""Scenario 8: what was spent in an earlier round stays spent, and what was destroyed stays destroyed."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import edits as common
from rules.assist.completion import Impossible
from rules.games import typed
from rules.stalingrad import edits
from rules.stalingrad.force import Force
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.piece_index import index_pieces
from tests.armies import CATALOGUE, MADE_UP, alliance, army, tile
from tests.rules.stalingrad.strategies import armies

STOCK = index_pieces(MADE_UP)
SQUADS = [piece for piece in STOCK.options if max(STOCK.units[piece].values(), default=0) > 1]
WRECK, DEAD = {"ru-t34": {"T-34/76": 1}}, {"ru-tania": {"Tania": 1}}
FOUGHT = army("ussr", tile("ru-volga - - ru-ammo ru-t34", lost=WRECK), tile("ru-tania", lost=DEAD), budget=None)


def after(document, *changes):
    for change in changes:
        document = typed(common.parse(str(change), {}, STALINGRAD.edits).apply(document, MADE_UP).as_json())
    return document


def cost(document):
    return STALINGRAD.check(document, MADE_UP).cost


def fixes(document):
    found = STALINGRAD.fixes(document, MADE_UP, STALINGRAD.check(document, MADE_UP))
    return [fix for _finding, some in found for fix in some]


def second_round(points=100):
    return after(typed(FOUGHT), edits.NextRound(2, points))


def holdings(document):
    """The copies paid for and the units destroyed, by piece, counted from the tiles as they are drawn."""
    sheet, copies, lost = STALINGRAD.sheet(document, MADE_UP), Counter(), Counter()
    for card in (card for card in sheet.cards if card.tile.id in STOCK.tiles):
        for view in (card.tile, *(view for view in card.pieces if view.id in STOCK.options)):
            copies[view.id] += 1
            lost.update({(view.id, unit.name): unit.lost for unit in view.units})
    for row in document.set_aside:
        copies[row.piece] += 1
        lost.update({(row.piece, unit): count for unit, count in row.lost.items()})
    assert sheet.result.cost == sum(STOCK.pieces[piece].cost * count for piece, count in copies.items())
    return copies, lost


def any_loss(document, dice):
    placed = dice.choice(document.tiles)
    piece = dice.choice([placed.tile, *filter(None, placed.slots)])
    return edits.SetLosses(placed.id, piece, dice.choice([*STOCK.units.get(piece, ())] or ["?"]), dice.randint(0, 2))


def any_edit(document, known, dice):
    """Mostly on the pieces that the army has had, since those are the ones to recover."""
    piece = dice.choice(known if dice.random() < 0.8 else [*STOCK.pieces, "laser"])
    player = dice.choice([row.id for row in document.players] or ["p1"])
    general = [
        edits.AddAlly(),
        edits.RemoveAlly(player),
        edits.NextRound(document.round + 1, 100),
        common.SetBudget(dice.choice([0, 200, 600, None])),
        common.SetOption("tournament", dice.random() < 0.3),
        common.SetFaction(dice.choice(["ussr", "germany"])),
    ]
    choices = [dice.choice(general), *([edits.AddTile(piece, player)] * 3 if piece in STOCK.tiles else ())]
    if document.tiles:
        one, other, slot = dice.choice(document.tiles).id, dice.choice(document.tiles).id, dice.randint(0, 3)
        choices += [
            common.Remove(one),
            dice.choice([common.Move(one, dice.choice([-1, 1])), edits.GiveTile(one, player)]),
            edits.SetSlot(one, slot),
            edits.SetSlot(one, slot, piece),
            edits.MoveOption(one, slot, other, dice.randint(0, 3)),
            any_loss(document, dice),
        ]
    return dice.choice(choices)


def any_step(document, known, dice):
    roll = dice.random()
    with suppress(common.Refused, Impossible):
        if roll < 0.05:
            return STALINGRAD.complete(document, MADE_UP, dice.randint(0, 9), "balanced")
        if roll < 0.2 and (offered := fixes(document)):
            return after(document, dice.choice(offered).edit)
        return after(document, any_edit(document, known, dice))
    return document


@settings(max_examples=60)
@given(armies(MADE_UP), st.randoms(use_true_random=True), st.booleans())
def test_no_edit_fix_or_completion_recovers_a_point_or_a_unit(content, dice, recorded):
    # Twins that can each lose part of a unit are the hardest to keep count of.
    twins = {"tile": "ru-volga", "slots": [dice.choice(SQUADS)] * 2}
    document = typed(content | {"options": [], "budget": None, "tiles": [*content["tiles"], twins]})
    for _loss in range(12):
        with suppress(common.Refused):
            document = after(document, any_loss(document, dice))
    document = after(document, edits.NextRound(2, dice.choice([0, 100])))
    if not recorded:
        document = document.lacking("paid")
    copies, lost = holdings(document)
    for _step in range(40):
        before, document = document, any_step(document, [*copies] or ["ru-volga"], dice)
        if document.round > before.round:
            assert holdings(document) == holdings(before)
            copies, lost = holdings(document)
        now_copies, now_lost = holdings(document)
        assert (copies - now_copies, lost - now_lost) == (Counter(), Counter())


@pytest.mark.parametrize("recorded", [True, False])
def test_the_fix_for_25_points_too_many_takes_back_the_new_purchase(recorded):
    document = after(second_round(0), edits.AddTile("ru-danilov"))
    document = document.but(budget=cost(document) - 25)
    (fix,) = fixes(document if recorded else document.lacking("paid"))
    assert (fix.document.tiles, fix.result.legal) == (second_round().tiles, True)


def test_overspending_that_has_fought_has_no_fix():
    assert fixes(after(second_round(), common.SetBudget(cost(second_round()) - 25))) == []


@pytest.mark.parametrize("start", [typed(FOUGHT), second_round(), second_round().lacking("paid")])
def test_the_dead_are_not_refunded_and_come_back_dead(start):
    without = after(start, common.Remove("t2"), edits.SetSlot("t1", 3))
    back = after(without, edits.AddTile("ru-tania"), edits.SetSlot("t1", 3, "ru-t34"))
    assert cost(start) == cost(without) == cost(back)
    assert ([placed.lost for placed in back.tiles], back.set_aside) == ([WRECK, DEAD], ())


def test_a_wrecks_opening_takes_a_new_tank_at_its_full_price():
    document = after(second_round(), edits.SetSlot("t1", 3, "ru-t60"))
    assert cost(document) == cost(second_round()) + STOCK.options["ru-t60"].cost
    assert cost(after(document, edits.SetSlot("t1", 3))) == cost(second_round())


@pytest.mark.parametrize(("source", "target"), [(0, 1), (1, 0)])
def test_an_option_moved_along_its_tile_keeps_part_losses(source, target):
    lost = {"ru-sharpshooters": {"Sharpshooters": 1}}
    document = typed(army("ussr", tile("ru-volga ru-sharpshooters", lost=lost), round=2))
    (moved,) = after(document, edits.MoveOption("t1", source, "t1", target)).tiles
    assert (moved.slots, moved.lost) == ((None, "ru-sharpshooters"), lost)


def test_only_this_rounds_purchases_are_refunded():
    force = Force(after(second_round(), edits.SetSlot("t1", 0, "ru-hmg-group")), MADE_UP)
    assert [force.stays_paid("t1", index) for index in range(4)] == [False, False, True, True]
    assert force.refund(force.tiles[0]) == STOCK.options["ru-hmg-group"].cost


def test_a_slip_can_be_taken_back_until_the_next_round():
    revive = edits.SetLosses("t2", "ru-tania", "Tania", 0)
    assert after(typed(FOUGHT), revive).tiles[1].lost is None
    with pytest.raises(common.Refused, match="Tania was destroyed in an earlier round"):
        after(second_round(), revive)


def test_what_an_ally_sets_aside_counts_against_his_own_points():
    content = alliance(tile("ru-volga", player="p1"), tile("ru-tania", player="p2"), tile("ru-siberian", player="p2"))
    before = after(typed(content), edits.NextRound(2, 100))
    forces = [Force(document, MADE_UP) for document in (before, after(before, common.Remove("t2")))]
    assert [[ally.cost for ally in force.allies.values()] for force in forces] == [[55, 70]] * 2


def test_completion_leaves_a_wreck_where_it_was_set_aside():
    document = after(second_round(300), edits.SetSlot("t1", 3))
    completed = STALINGRAD.complete(document, MADE_UP, 1, "armour")
    assert (completed.set_aside, cost(completed)) == (document.set_aside, document.budget)


def test_a_house_piece_that_has_fought_keeps_its_pack():
    pack = {"id": "club", "name": "Club", "tiles": [{"id": "ru-tania", "cost": 90}]}
    document = typed(FOUGHT | {"packs": [pack]})
    catalogue, emptied = STALINGRAD.catalogue_for(document, CATALOGUE), document.packs[0].but(tiles=())
    for edit in (common.DropPack("club"), common.UsePack(emptied)):
        with pytest.raises(common.Refused, match="has already fought"):
            edit.apply(document, catalogue)
        assert edit.apply(typed(army("ussr", "ru-tania", packs=[pack])), catalogue).packs != document.packs


@pytest.mark.parametrize(
    ("row", "allowed"),
    [
        ({"id": "ru-tania", "cost": 1}, False),
        ({"id": "ru-tania", "units": {"Tanya": 1}}, False),
        ({"id": "ru-tania", "cost": index_pieces(CATALOGUE).pieces["ru-tania"].cost, "orders": 2}, True),
        ({"id": "ru-volga", "cost": 1}, False),
        ({"id": "ru-siberian", "cost": 1}, True),
    ],
)
def test_no_pack_refunds_or_revives_a_piece_that_has_fought(row, allowed):
    document = typed(FOUGHT | {"round": 2})
    edit = common.UsePack(typed(army("ussr", packs=[{"id": "club", "name": "Club", "tiles": [row]}])).packs[0])
    if allowed:
        assert edit.apply(document, CATALOGUE).packs == (edit.pack,)
    else:
        with pytest.raises(common.Refused, match="has already fought"):
            edit.apply(document, CATALOGUE)
