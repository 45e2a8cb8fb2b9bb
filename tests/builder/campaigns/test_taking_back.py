"""Nothing on the campaign's page is final in one tap."""

import pytest

from rules.edits import Rename
from rules.warband.campaign.edits import Stow
from rules.warband.edits import SetYear
from tests.builder.forms.walk import press
from tests.campaigns import Campaign, maquis
from tests.leagues import League

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def test_a_result_that_was_set_aside_can_wait_again():
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    league.fight(ada, boris, 3, 1)
    page = press(ada.player, ada.path, "#set-aside").send(follow=True)
    assert not ada.page().select("#waiting")
    press(ada.player, page, "#results-aside[open] button").send()
    assert "3–1 against Boris" in ada.page().select_one("#waiting").text
    assert not ada.page().select("#results-aside")


@pytest.mark.parametrize("action", ["aside", "wait"])
def test_an_old_page_does_not_free_a_result_that_the_diary_has_taken(action):
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    match = league.fight(ada, boris, 3, 1)
    ada.battle()
    ada.player.post(ada.path, {action: match})
    assert not ada.page().select("#waiting, #results-aside")


def test_a_discharge_before_the_first_battle_can_be_struck_out(player):
    campaign = Campaign(player, maquis())
    assert not campaign.page().select("#undo-entry")
    before = campaign.band["members"], campaign.treasury
    campaign.step("discharge", member=5)
    assert campaign.man(5) is None
    press(player, campaign.path, "#undo-entry button").send()
    assert (campaign.band["members"], campaign.treasury) == before
    assert not campaign.page().select("#undo-entry")


def taken_back(campaign):
    return [line.text for line in campaign.page().select("#undo-entry li")]


def test_a_move_that_costs_nothing_is_a_step_of_its_own_with_a_line_in_the_diary(campaign):
    campaign.battle(income={"amount": 9})
    campaign.edit(Stow("m5", "rifle"))
    (line,) = taken_back(campaign)
    assert "− Rifle" in line
    assert "Stash, Rifle: 0 → 1" in line
    assert line in campaign.diary()
    treasury = campaign.treasury
    press(campaign.player, campaign.path, "#undo-entry button").send()
    assert (campaign.man(5)["gear"], campaign.stash, campaign.treasury) == (["rifle"], [], treasury)
    assert "Income (+9)" in taken_back(campaign)


def test_undoing_names_the_later_changes_that_wrote_no_line_and_not_the_names_that_stay(campaign):
    campaign.battle(income={"amount": 9})
    before = taken_back(campaign)
    campaign.edit(Rename("Maquis du Vercors"))
    assert taken_back(campaign) == before
    campaign.edit(SetYear(1944))
    assert [line for line in taken_back(campaign) if line not in before] == ["+ 1944"]
    assert before[-1].startswith("The campaign goes back to")
