"""A field whose text other people can read says so."""

from tests.armies import army
from tests.campaigns import Campaign, maquis
from tests.player import soup, words


def test_campaign_fields_that_the_share_link_shows_say_so(player, stranger):
    campaign = Campaign(player, maquis())

    def hint(field):
        page = soup(player.get(campaign.path))
        return page.find(id=page.select_one(f"[name={field}]")["aria-describedby"]).text

    campaign.step(campaign.band["standing"]["phase"])
    hints = {hint("opponent"), hint("reason")}
    campaign.step("result", opponent="Camille")
    hints.add(hint("learned"))
    campaign.step("record", member=1, learned="Lock-picking")
    assert hints == {"Anyone with the share link can read this."}
    assert "Camille" in words(stranger.get(f"/l/{campaign.token}/diary/"))
    assert "Lock-picking" in words(stranger.get(f"/l/{campaign.token}/"))


def test_packs_scoresheets_and_alliances_say_who_can_read_them(player):
    pack = player.post("/packs/", {"game": "warband"}).url
    for path in (pack, f"{pack}rows/profiles/"):
        assert "can read the whole pack" in words(player.get(path))
    for path in ("/tables/missions/", "/tables/rally/"):
        assert "can read the names that you enter here" in words(player.get(path))
    settings = player.editor(player.own(army("ussr")), "/settings")
    assert "can read the players’ names" in settings.select_one("#alliance").text
