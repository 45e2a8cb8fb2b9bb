"""A copy works as it stands and holds nothing of its owner's, and what is remembered always fits a new list."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Owner
from rules.document import MAX_ENTRIES
from rules.stalingrad.edits import SetBoxes
from rules.warband.edits import Recruit, SetOwned
from tests.armies import army
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe
from tests.player import soup, words

OWNED = [
    (kampfgruppe(collection={"germany": {"smg": 7}}), "collection", SetOwned("germany", "rifle", 2)),
    (army("ussr", "ru-volga", "ru-volga", boxes={"core": 1}), "boxes", SetBoxes("core", 3)),
]


def made(player, path, **form):
    return player.post(path, form).url.split("/")[2]


@pytest.mark.parametrize("way", ["copy", "variant"])
@pytest.mark.parametrize(("content", "field", "edit"), OWNED)
def test_a_copy_holds_the_copiers_belongings(player, stranger, way, content, field, edit):
    token = player.own(content)
    assert player.stored(made(player, f"/l/{token}/{way}/"))["list"][field] == content[field]
    first = made(stranger, f"/l/{token}/{way}/")
    assert field not in stranger.stored(first)["list"]
    stranger.edit(first, edit)
    his = stranger.stored(first)["list"][field]
    assert stranger.stored(made(stranger, f"/l/{token}/{way}/"))["list"][field] == his != content[field]


def test_a_list_that_was_lent_is_copied_without_its_owners_miniatures(player, stranger):
    token = made(player, "/new/warband/", blank="germany")
    player.edit(token, SetOwned("germany", "rifle", 6))
    stranger.get(player.edit_link(token))
    assert "collection" not in stranger.stored(made(stranger, f"/l/{token}/copy/"))["list"]


def test_the_copy_of_a_campaign_band_starts_a_campaign_of_its_own(player, stranger):
    original = Campaign(player, maquis())
    original.battle(advances={"experience_1": 3}, income={"amount": 30})
    token = made(stranger, f"/l/{original.token}/copy/")
    assert stranger.stored(token)["result"] == original.result
    copy = Campaign(stranger, token=token)
    assert (copy.band["members"], copy.treasury, copy.result["legal"]) == (original.band["members"], 0, True)
    copy.battle(income={"amount": 40})
    copy.edit(Recruit("ffi"))
    # With an empty treasury, it could pay no upkeep, and its medic sat the game out.
    assert (copy.treasury, copy.band["standing"]["battles"]) == (30, 1)


@pytest.mark.parametrize("budget", [100, None])
def test_a_start_that_would_be_refused_is_not_offered(player, budget):
    page = player.get(f"/l/{player.own(kampfgruppe(budget=budget))}/campaign/")
    assert ("A campaign starts from" in words(page), soup(page).select("#take-step")) == (True, [])


def many(prefix, value, count=MAX_ENTRIES - 1):
    return {f"{prefix}{number}": value for number in range(count)}


def assert_all_still_works(player, stranger):
    band, force = made(player, "/new/warband/", blank="usa"), made(player, "/new/stalingrad/", blank="ussr")
    assert player.edit(band, SetOwned("usa", "smg", 1)).status_code == 200
    assert player.edit(force, SetBoxes("core", 5)).status_code == 200
    assert player.post(f"/l/{stranger.own(kampfgruppe())}/copy/").status_code == 302
    archive = SimpleUploadedFile("a.zip", player.get("/account/archive.zip").content)
    assert stranger.post("/account/load/", {"file": archive}).status_code == 302
    return player.stored(band)["list"]


def test_remembering_stops_at_what_a_list_can_hold(player, stranger):
    for prefix in "abc":
        player.edit(player.own(kampfgruppe(collection=many(prefix, {"x": 1}))), SetOwned("germany", "rifle", 2))
        player.edit(player.own(kampfgruppe(collection={"usa": many(prefix, 1)})), SetOwned("usa", "rifle", 4))
        player.edit(player.own(army("ussr", boxes=many(prefix, 1))), SetBoxes("core", 2))
    remembered = Owner.objects.get().belongings
    assert len(remembered["heroes-of-stalingrad"]["boxes"]) == MAX_ENTRIES
    collection = assert_all_still_works(player, stranger)["collection"]
    assert (collection["germany"], collection["usa"]["rifle"]) == ({"rifle": 2}, 4)


def test_what_was_remembered_past_the_limit_still_starts_a_list(player, stranger):
    game = player.stored(made(player, "/new/warband/", blank="usa"))["list"]["game"]
    collection = many("a" * 60, many("b" * 60, 1, 210), 210) | {"usa": {"rifle": 3}}
    Owner.objects.update(
        belongings={game: {"collection": collection}, "heroes-of-stalingrad": {"boxes": many("b", 1, 300)}}
    )
    assert assert_all_still_works(player, stranger)["collection"]["usa"] == {"rifle": 3, "smg": 1}
