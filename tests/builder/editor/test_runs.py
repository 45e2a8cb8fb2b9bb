"""Taps that waited in the outbox all name the revision that their page showed."""

import pytest

from tests.lists import kampfgruppe
from tests.player import soup

RUN, OTHER_RUN = "a" * 32, "b" * 32


@pytest.fixture
def token(player):
    return player.own(kampfgruppe())


def send(player, token, op, place, run=RUN, **fields):
    form = {"op": op, "base": 1, "key": f"{run}-{place}", **fields}
    return player.client.post(f"/l/{token}/edit/", form, headers={"X-Script": "1"})


def buy(man, item):
    return f"set-gear?member=m{man}&item={item}&count=1"


def gear(player, token, man):
    return player.stored(token)["list"]["members"][man - 1]["gear"]


def test_taps_of_one_run_never_collide_and_each_counts_once(player, token):
    ops = [buy(3, "knife"), buy(3, "grenade"), "undo", "duplicate?member=m3"]
    for _sending in range(2):
        answers = [send(player, token, op, place) for place, op in enumerate(ops)]
        assert [answer.status_code for answer in answers] == [200] * 4
    assert answers[-1]["X-Version"] == "5"
    assert gear(player, token, 3) == gear(player, token, 4) == ["rifle", "knife"]


def test_a_run_goes_on_around_another_devices_change_but_never_overwrites_it(player, token):
    send(player, token, buy(3, "knife"), 1)
    send(player, token, buy(4, "knife"), 1, OTHER_RUN)
    assert send(player, token, buy(3, "grenade"), 2).status_code == 200
    assert send(player, token, buy(4, "pistol"), 3).status_code == 409
    assert send(player, token, "undo", 4).status_code == 409
    assert (gear(player, token, 3)[-1], gear(player, token, 4)[-1]) == ("grenade", "knife")


def test_a_stalled_copy_of_a_tap_that_changed_nothing_changes_nothing_later(player, token):
    for op, place in ((buy(3, "rifle"), 1), ("carry?member=m3&item=smg", 2), (buy(3, "rifle"), 1)):
        send(player, token, op, place)
    assert gear(player, token, 3) == ["smg"]


def test_the_undo_of_a_refused_tap_takes_back_no_other(player, token):
    send(player, token, buy(3, "knife"), 1)
    assert send(player, token, buy(9, "knife"), 2).status_code == 422
    send(player, token, "undo", 3, undoes=f"{RUN}-2")
    assert gear(player, token, 3) == ["rifle", "knife"]


def test_a_page_names_the_taps_that_it_holds(player, token):
    send(player, token, buy(3, "knife"), 7)
    assert soup(player.get(f"/l/{token}/edit/")).select_one("#editor")["data-keys"] == f"{RUN}-7"


@pytest.mark.parametrize("opened", ["m3", "/recruit"])
def test_each_verdict_on_a_button_is_the_one_that_pressing_it_gives(player, token, opened):
    buttons = soup(player.get(f"/l/{token}/edit/?open={opened}")).select("#side [data-verdict]")
    one_of_each = {button["data-verdict"]: button["value"] for button in buttons}
    assert len(one_of_each) > 1
    for verdict, op in one_of_each.items():
        page = soup(send(player, player.own(kampfgruppe()), op, 1))
        seal = page.select_one(".seal")
        said = ["".join(seal["class"][1:]), seal.select_one("[data-word]").text, seal.select_one("[data-detail]").text]
        assert verdict.replace("unchanged", "|Legal|").split("|") == said, op
        assert page.select_one("#undo")["data-verdict"] == "|Legal|"
