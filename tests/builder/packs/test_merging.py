"""Copies of one pack, held by friends, devices, tabs and lists, never undo each other's work."""

import pytest

from builder.models import OwnPack
from tests.armies import army
from tests.builder.packs.workshop import answer, correct, form_fields, new_pack, remove, rows, send, upload, write
from tests.player import soup, words

COUNTER = "ru-dragonov"


class Club:
    """A player and a friend, or his other device, who each have one pack and edit one list that uses it."""

    def __init__(self, player, friend):
        self.player, self.friend = player, friend
        self.mine = new_pack(player, "stalingrad")
        write(player, self.mine, "tiles", "ge-pzgr-1", cost=80)
        file = player.get(f"{self.mine}pack.json")
        self.theirs = upload(friend, file.content).url
        self.id = file.json()["pack"]["id"]
        saved = player.save(army("germany", "ge-pzgr-1", "ge-pzgr-2", packs=[file.json()["pack"]]))
        self.token, self.page = saved["id"], f"/l/{saved['id']}/packs/"
        for one in (player, friend):
            one.get(saved["edit_url"])

    def friend_corrects(self, tile, **figures):
        write(self.friend, self.theirs, "tiles", tile, **figures)
        assert self.update(self.friend).status_code == 302

    def update(self, who):
        return who.post(self.page, {"use": self.id})

    def is_offered(self):
        return bool(self.player.editor(self.token).select_one("#pack-updates button"))

    def listed(self, section="tiles"):
        (pack,) = self.player.stored(self.token)["list"]["packs"]
        return {row.pop("id"): row for row in pack.get(section, [])}

    def load_theirs(self):
        return upload(self.player, self.friend.get(f"{self.theirs}pack.json").content)


@pytest.fixture
def club(player, stranger):
    return Club(player, stranger)


def test_a_counters_figures_change_that_row_alone(club, player):
    club.friend_corrects("ge-pzgr-1", cost=95)
    club.friend_corrects("ge-pzgr-2", cost=110)
    write(player, club.mine, "tiles", "ge-pzgr-1", orders=9)
    assert correct(player, club.token, "counters", COUNTER, move=7).status_code == 302
    assert player.stored(club.token)["result"]["cost"] == 205
    assert club.listed() == {"ge-pzgr-1": {"cost": 95}, "ge-pzgr-2": {"cost": 110}}
    assert club.listed("counters") == rows(player, club.mine, "counters") == {COUNTER: {"move": 7}}
    assert rows(player, club.mine, "tiles") == {"ge-pzgr-1": {"cost": 80, "orders": 9}}


def test_a_counters_form_starts_from_a_friends_newer_figures(club, player, stranger):
    correct(player, club.token, "counters", COUNTER, move=7)
    correct(stranger, club.token, "counters", COUNTER, move=8)
    correct(player, club.token, "counters", COUNTER, defence=1)
    assert club.listed("counters") == rows(player, club.mine, "counters") == {COUNTER: {"move": 8, "defence": 1}}


def test_an_older_pack_is_no_update(club, player):
    club.friend_corrects("ge-pzgr-1", cost=95)
    club.friend.post(club.theirs, {"name": "Club"})
    club.friend_corrects("ge-pzgr-2", cost=110)
    before = player.stored(club.token)
    assert not club.is_offered()
    club.update(player)
    assert player.stored(club.token) == before


def test_an_update_keeps_a_friends_corrections(club, player):
    club.friend_corrects("ge-pzgr-2", cost=110)
    for cost in (70, 80, 70):
        write(player, club.mine, "tiles", "ge-pzgr-1", cost=cost)
        assert club.is_offered()
        club.update(player)
        assert club.listed() == {"ge-pzgr-1": {"cost": cost}, "ge-pzgr-2": {"cost": 110}}


def test_a_dropped_correction_leaves_the_list_and_an_older_pack_does_not_bring_it_back(club, player, stranger):
    remove(player, club.mine, ("tiles", "ge-pzgr-1"))
    club.update(player)
    club.update(stranger)
    assert club.listed() == {}


@pytest.mark.parametrize(("take", "cost"), [([], 95), (["tiles/ge-pzgr-1"], 70)])
def test_a_row_changed_on_both_sides_is_chosen_once(club, player, take, cost):
    club.friend_corrects("ge-pzgr-1", cost=95)
    write(player, club.mine, "tiles", "ge-pzgr-1", cost=70)
    assert club.is_offered()
    asked = club.update(player)
    assert (club.listed()["ge-pzgr-1"], "95 → 70" in words(asked)) == ({"cost": 95}, True)
    player.post(club.page, form_fields(asked) | {"use": club.id, f"take-{club.id}": take})
    assert (club.listed()["ge-pzgr-1"], club.is_offered()) == ({"cost": cost}, False)
    write(player, club.mine, "tiles", "ge-pzgr-1", cost=60)
    club.update(player)
    assert club.listed()["ge-pzgr-1"] == {"cost": 60 if take else 95}


def test_a_choice_does_not_cover_what_changed_after_it_was_shown(club, player):
    club.friend_corrects("ge-pzgr-1", cost=95)
    write(player, club.mine, "tiles", "ge-pzgr-1", cost=70)
    asked = club.update(player)
    club.friend_corrects("ge-pzgr-1", cost=96)
    again = player.post(club.page, form_fields(asked) | {"use": club.id, f"take-{club.id}": "tiles/ge-pzgr-1"})
    assert (club.listed()["ge-pzgr-1"], "96 → 70" in words(again)) == ({"cost": 96}, True)


def test_copies_with_no_past_are_never_guessed_at(player):
    pack = {"id": "club", "name": "Club", "tiles": [{"id": "ge-pzgr-1", "cost": 80}]}
    token = player.own(army("germany", "ge-pzgr-1", packs=[pack]))
    player.post(f"/l/{token}/packs/", {"keep": "club"})
    OwnPack.objects.update(content=OwnPack.objects.get().content.replace("80", "65"))
    assert "80 → 65" in words(player.post(f"/l/{token}/packs/", {"use": "club"}))
    assert player.stored(token)["list"]["packs"] == [pack]


def test_a_lists_newer_rows_can_be_brought_to_ones_own_pack(club, player):
    club.friend_corrects("ge-pzgr-1", cost=95)
    button = soup(player.get(club.page)).select_one("[name=keep]")
    answer(player, player.post(club.page, {"keep": button["value"]}), "merge")
    assert rows(player, club.mine, "tiles") == {"ge-pzgr-1": {"cost": 95}}


def test_a_merge_keeps_a_deleted_row_that_the_other_side_has_begun_to_use(club, player, stranger):
    write(stranger, club.theirs, "bands", "marines", name="Marines")
    answer(player, club.load_theirs(), "merge")
    remove(stranger, club.theirs, ("bands", "marines"))
    write(player, club.mine, "options", "boat", name="Boat", band="marines")
    answer(player, club.load_theirs(), "merge")
    assert set(rows(player, club.mine, "bands")) == {"marines"}


@pytest.fixture(params=["pack", "list"])
def tabs(request, club, player):
    """The address of a row's form, and that form in two tabs."""
    address = f"{club.mine if request.param == 'pack' else club.page}rows/tiles/"
    return address, *(player.get(address, {"id": "ge-pzgr-1"}) for _ in range(2))


def test_two_tabs_on_one_row_keep_each_others_figures(club, player, tabs):
    address, first, second = tabs
    send(player, address, first, cost=70, badges="")
    assert send(player, address, second, orders=9).status_code == 302
    assert rows(player, club.mine, "tiles") == {"ge-pzgr-1": {"cost": 70, "orders": 9, "cleared": ["badges"]}}


def test_two_tabs_on_one_figure_show_both_and_keep_what_was_typed(club, player, tabs):
    address, first, second = tabs
    send(player, address, first, cost=70, orders=9)
    asked = send(player, address, second, cost=60)
    assert (asked.status_code, form_fields(asked)["cost"], "“70”" in words(asked)) == (400, "60", True)
    assert rows(player, club.mine, "tiles") == {"ge-pzgr-1": {"cost": 70, "orders": 9}}
    send(player, address, asked)
    assert rows(player, club.mine, "tiles") == {"ge-pzgr-1": {"cost": 60, "orders": 9}}


def press(player, page, selector):
    button = soup(page).select_one(selector)
    return player.post(button.find_parent("form")["action"], {button["name"]: button["value"]})


@pytest.mark.parametrize("loss", ["replace", "merge", "remove"])
def test_what_overwrites_or_deletes_rows_can_be_undone(club, player, loss):
    write(player, club.mine, "tiles", "ge-pzgr-2", cost=5)
    club.friend_corrects("ge-pzgr-1", cost=95)
    before = player.get(f"{club.mine}pack.json").content
    if loss == "remove":
        done = remove(player, club.mine, ("tiles", "ge-pzgr-2"))
    else:
        done = answer(player, club.load_theirs(), loss)
    after = player.get(f"{club.mine}pack.json").content
    undone = press(player, player.get(done.url), "#undo")
    assert player.get(f"{club.mine}pack.json").content == before != after
    press(player, player.get(undone.url), "#versions button")
    assert player.get(f"{club.mine}pack.json").content == after


def test_undoing_a_merge_does_not_turn_update_against_a_friend(club, player):
    club.friend_corrects("ge-pzgr-2", cost=110)
    press(player, player.get(answer(player, club.load_theirs(), "merge").url), "#undo")
    club.update(player)
    assert set(club.listed()) == {"ge-pzgr-1", "ge-pzgr-2"}


def test_deleting_a_pack_asks(club, player):
    asked = player.post(club.mine, {"erase": ""})
    assert (asked.status_code, player.get(club.mine).status_code) == (200, 200)
    player.post(club.mine, form_fields(asked) | {"sure": ""})
    assert player.get(club.mine).status_code == 404


def test_dropping_a_pack_from_a_list_can_be_undone(club, player):
    player.post(club.page, {"drop": club.id})
    assert player.stored(club.token)["list"]["packs"] == []
    player.edit(club.token, "undo")
    assert club.listed() == {"ge-pzgr-1": {"cost": 80}}
