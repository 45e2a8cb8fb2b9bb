"""Nothing on the campaign's page is final in one tap."""

import pytest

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
