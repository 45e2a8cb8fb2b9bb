"""A preview shows what restoring will give."""

import pytest

from rules import store
from rules.edits import Rename
from rules.warband.edits import Recruit, SetOwned
from rules.warband.game import WARBAND
from tests.campaigns import Campaign, maquis
from tests.player import soup, words


@pytest.fixture
def campaign(player):
    campaign = Campaign(player, maquis(budget=130))
    campaign.battle({"state_5": "fallen"}, {"soldier_5": 1}, {"experience_1": 2}, {"amount": 9})
    campaign.edit(Recruit("ffi"))
    yield campaign
    store.current.cache_clear()


def sheet(response):
    page = soup(response)
    for extra in page.select(".banner, .toolbar, #print-box, .for-readers, .drift, [data-plain-http]"):
        extra.decompose()
    return " ".join(page.main.get_text(" ").split())


def restore(player, path, preview):
    return player.post(path, {"shown": soup(preview).select_one("[name=shown]")["value"]})


@pytest.mark.parametrize("dearer", [0, 1])
def test_every_revision_of_a_campaign_comes_back_as_previewed(player, campaign, dearer):
    catalogue = WARBAND.read_fixtures()
    items = (row.model_copy(update={"price": row.price + dearer}) for row in catalogue.items)
    store.load(WARBAND, catalogue.with_rows(items=items))
    for number in range(1, player.stored(campaign.token)["revision"] + 1):
        path = f"/l/{campaign.token}/history/{number}/"
        preview = player.get(path)
        assert restore(player, path, preview).status_code == 302
        assert sheet(player.get(f"/l/{campaign.token}/")) == sheet(preview), number


def test_it_says_what_will_be_lost_and_still_shows_the_past(player, campaign):
    path = f"/l/{campaign.token}/history/1/"
    preview = soup(player.get(path))
    lines = [line.text for line in preview.select("#preview li")]
    assert {"Commandant Mistral: − Experience 10", "Treasury 1 → −1"} <= set(lines)
    assert "Not legal" in preview.text
    then = player.get(path + preview.select("#preview a")[-1]["href"])
    assert ("126 / 130 pts Legal" in words(then), soup(then).select(".banner button")) == (True, [])


def test_a_preview_that_is_out_of_date_restores_nothing(player, campaign):
    path = f"/l/{campaign.token}/history/2/"
    preview = player.get(path)
    campaign.step("adjust", amount=50, reason="Gift")
    before, refused = campaign.band, restore(player, path, preview)
    assert (refused.status_code, campaign.band) == (409, before)
    campaign.edit(Rename("Makes no difference"))
    assert [restore(player, path, refused).status_code for _tap in range(2)] == [302, 302]


def test_it_counts_miniatures_that_were_recorded_elsewhere_since(player):
    one, other = (player.post("/new/warband/", {"blank": "germany"}).url.split("/")[2] for _list in range(2))
    for op in (Recruit("leutnant"), "set-gear?member=m1&item=rifle&count=1", Rename("B")):
        assert player.edit(one, op).status_code == 200
    player.edit(other, SetOwned("germany", "smg", 1))
    preview = player.get(f"/l/{one}/history/3/")
    restore(player, f"/l/{one}/history/3/", preview)
    assert "0 in the collection" in sheet(preview)
    assert "0 in the collection" in player.editor(one).select_one("#verdict").text
