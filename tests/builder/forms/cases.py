"""A way to each form that writes. The tests beside this file send each one twice, and fuzz it.

To add one, name its route in `@form`, set the scene with a new player, and `press` its button.
"""

import re
import secrets

from django.core import mail

from builder.models import Link, Revision
from rules.edits import Rename
from tests.armies import army, official
from tests.builder.forms.walk import browser, press
from tests.builder.packs.workshop import new_pack, write
from tests.builder.photos.samples import quartered
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe, warband
from tests.player import soup
from tests.rallies import board_answers
from tests.scenarios import entered_pack, won_round
from tests.shared_games import free_battle, warband_match

CASES = {}
# The routes that take a POST from a script alone.
NO_FORM = {
    "board": "a tap's key is stored with it: see tests/builder/play/",
    "prepare-pdf": "it stores nothing",
    "prepare-event-pdf": "it stores nothing",
}
PASSWORD = "a long wait on the Volga"
NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), f"not {PASSWORD}")


def form(route):
    def register(case):
        case.route, CASES[case.__name__] = route, case
        return case

    return register


def mine(player, content=None):
    return f"/l/{player.own(content or kampfgruppe())}/"


def confirmed(player, asking):
    """The form that answers the question which `asking` leads to."""
    return press(player, asking.send(), "#sure")


def token_in(path):
    return path.split("/")[2]


@form("new")
def first_list(player):
    return press(player, "/", "[name=blank]")


@form("new")
def ready_made_list(player):
    return press(player, soup(player.get("/")).select_one(".starter")["href"], "[name=starter]")


@form("file-list")
def tag_and_pin(player):
    mine(player)
    return press(player, "/", "[name=pinned]", {"tags": "club, winter"})


@form("editor")
def warband_edit(player):
    return press(
        player, f"{mine(player)}edit/?open=m1", "#edit button", {"set:rename": "Typed", "op": "duplicate?member=m4"}
    )


@form("editor")
def army_edit(player):
    return press(player, f"{mine(player, army('ussr'))}edit/", "[value^=add-tile]")


@form("choose-photo")
def give_a_photo(player):
    return press(player, f"{mine(player)}photo/?entries=m1", "#save", file=quartered())


@form("choose-photo")
def remove_a_photo(player):
    form = give_a_photo(player)
    form.send()
    return confirmed(player, press(player, form.action, "#remove"))


@form("complete")
def completion(player):
    return press(player, f"{mine(player, army('ussr', budget=100))}complete/", "[name=seed]")


@form("copy")
def copy(player):
    return press(player, mine(browser()), "[action$='copy/'] button")


@form("variant")
def variant(player):
    form = press(player, f"{mine(player)}compare/", "[action$='copy/'] button")
    form.action = form.action.replace("/copy/", "/variant/")
    return form


@form("delete")
def delete(player):
    player.post("/new/warband/", {"blank": "usa"})
    return press(player, "/", "[formaction$='/delete/']")


@form("undelete")
def undelete(player):
    delete(player).send()
    return press(player, "/bin/", "[formaction$='undelete/']")


@form("erase")
def erase(player):
    delete(player).send()
    return press(player, soup(player.get("/bin/")).select_one("a[href$='erase/']")["href"], "main button")


@form("revoke")
def revoke_from_bin(player):
    player.post(freeze(player).send().url.replace("links/", "delete/"))
    return confirmed(player, press(player, "/bin/", "[name=frozen]"))


def edited(player):
    path = mine(player)
    player.edit(token_in(path), Rename("Later"))
    return path


@form("revision")
def restore(player):
    return press(player, f"{edited(player)}history/1/", "main form button")


@form("repair")
def repair(player):
    path = edited(player)
    Revision.objects.filter(roster__links__token=token_in(path), number=2).update(document="{")
    return press(player, path, "[action$='repair/'] button")


@form("links")
def freeze(player):
    return press(player, f"{mine(player)}links/", "[name=freeze]")


@form("links")
def revoke(player):
    return press(player, press(player, freeze(player).send().url, "[name=revoke]").send(), "#sure")


def reissue(player, kind):
    path = mine(player)
    link = Link.objects.get(roster__links__token=token_in(path), kind=kind)
    return press(player, press(player, f"{path}links/", f"[name=reissue][value='{link.pk}']").send(), "#sure")


@form("links")
def reissue_share_link(player):
    return reissue(player, "live")


@form("links")
def reissue_edit_link(player):
    return reissue(player, "edit")


@form("import")
def save_import(player):
    text = player.get(f"{mine(browser())}list.txt").text
    return press(player, press(player, "/import/", "#read", {"text": text}).send(), "#save")


@form("play")
def start_game(player):
    return press(player, f"{mine(player)}play/", "#start")


@form("missions")
def start_missions(player):
    return press(player, "/tables/missions/", "#start", {"draw": 2})


@form("rally")
def start_rally(player):
    return press(player, "/tables/rally/", "#start", {"modules": ["postal", "paddock"], **board_answers()})


@form("campaign")
def pick_tables(player):
    return press(player, Campaign(player, maquis()).path, "#step-tables button", {"tables": "house"})


@form("campaign")
def found_campaign(player):
    return press(player, f"{mine(player, maquis())}campaign/", "#take-step")


@form("campaign")
def adjust_treasury(player):
    return press(player, Campaign(player, maquis()).path, "#step-adjust button", {"amount": 5, "reason": "Gift"})


@form("campaign")
def record_battle(player):
    band = Campaign(player, maquis())
    band.battle()
    band.step(band.band["standing"]["phase"])
    return press(player, band.path, "#take-step", {"outcome": "won"})


@form("campaign")
def undo_battle(player):
    band = Campaign(player, maquis())
    band.battle()
    return press(player, band.path, "[name=undo]")


@form("campaign")
def undo_step(player):
    band = Campaign(player, maquis())
    band.battle()
    return press(player, band.path, "[name=back]")


@form("plan-battle")
def plan_battle(player):
    return press(player, "/battle/stalingrad/", "[name=side]")


def invitation():
    host = browser()
    seat = host.post("/battle/stalingrad/", {"side": "0"}).url
    return host.invitation(seat)


@form("accept-seat")
def accept_seat(player):
    return press(player, invitation(), "#accept")


@form("free-seat")
def leave_battle(player):
    return confirmed(player, press(player, hand_in(player).send().url, "#free"))


@form("build-side")
def build_side(player):
    return press(player, invitation(), "[name=faction]")


@form("hand-in")
def hand_in(player):
    return press(player, f"{invitation()}hand-in/?list={player.own(official(650))}", "[name=confirmed]")


@form("withdraw")
def withdraw(player):
    return press(player, hand_in(player).send().url, "#withdraw")


@form("play-scenario")
def play_scenario(player):
    return press(player, "/scenario/stalingrad/1/", "#one-phone")


@form("enter-army")
def enter_scenario_army(player):
    return press(player, "/scenario/stalingrad/5/", "#army-ussr button")


@form("load-armies")
def load_scenario_armies(player):
    return press(player, "/scenario/stalingrad/5/", "#load", file=entered_pack(browser()))


@form("next-round")
def open_next_round(player):
    return press(player, won_round(player), "[name=way]")


@form("play-battle")
def play_battle(player):
    return press(player, free_battle(player, browser()), "#play")


@form("play-match")
def play_match(player):
    return press(player, warband_match(player)[0].path, "[id^=play-]")


@form("plan-event")
def plan_event(player):
    return press(player, "/event/stalingrad/", "#create", {"name": "Thursday"})


@form("enter-event")
def join_event(player):
    return press(player, Evening().made["join_url"], "#join", {"player": "Ada"})


def choosing(player, **fields):
    evening = Evening(**fields)
    evening.join("Ada", player)
    return evening.path


@form("build-entry")
def build_entry(player):
    return press(player, f"{choosing(player)}list/", "[name=faction]")


@form("build-entry")
def fix_entry(player):
    return press(player, f"{choosing(player, budget=80)}hand-in/?list={player.own(kampfgruppe())}", "[name=fix]")


@form("hand-in-entry")
def hand_in_entry(player):
    return press(player, f"{choosing(player)}hand-in/?list={player.own(kampfgruppe())}", "[name=confirmed]")


@form("withdraw-entry")
def withdraw_entry(player):
    return press(player, choosing(player), "#withdraw")


@form("report-result")
def report_result(player):
    evening = Evening()
    evening.seat("Ada", player=player)
    evening.fill(1)
    evening.pair()
    return press(player, evening.path, "[id^=report]", {"first": "3", "second": "1"})


def rivals(player, organiser=None):
    league = League(organiser)
    return league, league.band("Ada", player=player), league.band("Boris")


@form("hand-in-entry")
def enter_band(player):
    path = choosing(player, pairing="league")
    return press(player, f"{path}hand-in/?list={player.own(kampfgruppe())}", "[name=confirmed]")


@form("propose-battle")
def propose_battle(player):
    return press(player, rivals(player)[0].path, "#propose")


@form("answer-battle")
def accept_battle(player):
    league, ada, boris = rivals(player)
    league.propose(boris, ada)
    return press(player, league.path, "[name=accept]")


@form("arrange-battle")
def arrange_battle(player):
    return press(player, rivals(player, player)[0].desk, "#arrange")


@form("campaign")
def league_result(player):
    league, ada, boris = rivals(player)
    league.fight(ada, boris, 1, 0)
    ada.step("camp")
    return press(player, ada.path, "#take-step")


def desk(player, *, paired=False):
    evening = Evening(player)
    evening.fill(3)
    if paired:
        evening.pair()
    return evening.desk


@form("amend-event")
def amend_event(player):
    return press(player, f"{desk(player)}settings/", "#save", {"name": "Friday"})


@form("delete-event")
def delete_event(player):
    return press(player, f"{desk(player)}settings/", "#delete")


@form("binned-event")
def erase_event(player):
    return confirmed(player, press(player, delete_event(player).send().url, "[name=erase]"))


@form("organiser-secret")
def reissue_organiser_link(player):
    return confirmed(player, press(player, f"{desk(player)}secret/", "#reissue"))


@form("claim-seat")
def claim_seat(player):
    evening = Evening()
    evening.seat("Ada")
    return press(player, evening.seat_link("Ada"), "#claim")


@form("open-entries")
def close_entries(player):
    return press(player, desk(player), "[name=close]")


@form("add-entry")
def add_entry(player):
    return press(player, f"{desk(player)}add/", "#add", {"player": "Ada", "chosen": player.own(kampfgruppe())})


@form("decide-entry")
def drop_entry(player):
    return press(player, desk(player), "[name=drop]")


@form("set-scenario")
def choose_scenario(player):
    return press(player, desk(player, paired=True), "#choose-scenario-1", {"scenario": "capture"})


@form("set-clock")
def start_clock(player):
    return press(player, desk(player, paired=True), "#start-clock")


@form("set-ending")
def end_event(player):
    return confirmed(player, press(player, desk(player, paired=True), "#end"))


@form("pair-round")
def pair_round(player):
    return press(player, desk(player), "#pair")


@form("publish-round")
def publish_round(player):
    return press(player, pair_round(player).send().url, "#publish")


@form("discard-round")
def discard_round(player):
    return press(player, pair_round(player).send().url, "#discard")


@form("pair-by-hand")
def pair_by_hand(player):
    return press(player, desk(player, paired=True), "#by-hand")


@form("rename-entry")
def rename_entry(player):
    return press(player, soup(player.get(desk(player))).select_one(".rename")["href"], "#rename", {"player": "Ada"})


@form("unpair-round")
def unpair_round(player):
    return confirmed(player, press(player, desk(player, paired=True), "#unpair"))


@form("swap-players")
def swap_players(player):
    return press(player, desk(player, paired=True), "#swap")


@form("set-result")
def set_result(player):
    return press(player, desk(player, paired=True), "[id^=report]", {"first": "3", "second": "1"})


@form("packs")
def start_pack(player):
    return press(player, "/packs/", "[name=game]")


def filled_pack(player):
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "smg", price=9)
    return pack


@form("packs")
def upload_pack(player):
    author = browser()
    return press(player, "/packs/", "[enctype] button", file=author.get(f"{filled_pack(author)}pack.json").content)


@form("load-pack")
def keep_both_packs(player):
    pack = filled_pack(player)
    older = player.get(f"{pack}pack.json").content
    write(player, pack, "weapons", "smg", price=7)
    return press(player, press(player, "/packs/", "[enctype] button", file=older).send(), "[value=both]")


@form("pack")
def rename_pack(player):
    return press(player, filled_pack(player), "form:has([name=erase]) button", {"name": "Ours"})


@form("pack")
def erase_pack(player):
    return confirmed(player, press(player, filled_pack(player), "[name=erase]"))


@form("pack")
def restore_pack(player):
    pack = filled_pack(player)
    player.post(f"{pack}rows/weapons/?id=smg", {"remove": ""})
    return press(player, pack, "[name=restore]")


@form("pack-row")
def add_weapon(player):
    return press(player, f"{filled_pack(player)}rows/weapons/", "#save", {"name": "Gun", "price": 3})


@form("pack-row")
def add_tile(player):
    return press(player, f"{new_pack(player, 'stalingrad')}rows/tiles/", "#save", {"name": "Ours", "cost": 30})


@form("pack-row")
def erase_row(player):
    return press(player, f"{filled_pack(player)}rows/weapons/?id=smg", "[name=remove]")


@form("start-with-pack")
def start_with_pack(player):
    return press(player, filled_pack(player), "button[name=faction]")


@form("list-packs")
def use_pack(player):
    filled_pack(player)
    return press(player, f"{mine(player, warband('usa'))}packs/", "[name=use]")


@form("list-pack-row")
def correct_from_list(player):
    return press(player, f"{mine(player)}packs/rows/weapons/?id=smg", "#save", {"price": 9})


@form("list-unknown-rows")
def fill_in_counters(player):
    here = mine(player, army("ussr", "ru-volga ru-hmg-group ru-mortar-group"))
    return press(player, f"{here}packs/unknown/counters/", "#save", {"r0-move": 2})


@form("scenario-figures")
def fill_in_scenario_counters(player):
    return press(player, "/scenario/stalingrad/1/figures/", "#save", {"r0-move": 2})


@form("sign-up")
def sign_up(player):
    player.post("/new/warband/", {"starter": "germany"})
    player.name = secrets.token_hex(4)
    typed = {"username": player.name, "email": f"{player.name}@example.org"}
    return press(
        player, "/account/sign-up/", "main form button", typed | {"password1": PASSWORD, "password2": PASSWORD}
    )


def signed_up(player):
    player.client.cookies = sign_up(player).send().client.cookies
    return player


@form("login")
def sign_in(player):
    player.post("/new/warband/", {"blank": "usa"})
    typed = {"username": signed_up(browser()).name, "password": PASSWORD}
    return press(player, "/account/sign-in/", "main form button", typed)


@form("use-key")
def use_key(player):
    other = browser()
    mine(other)
    return press(player, "/account/use-key/", "#use-key", {"code": other.key()})


@form("my-key")
def reissue_key(player):
    mine(player)
    return confirmed(player, press(player, "/account/key/", "#reissue"))


@form("bring-along")
def bring_along(player):
    answer = sign_in(player).send()
    player.client.cookies = answer.client.cookies
    return press(player, answer.url, "#bring")


@form("logout")
def sign_out(player):
    return press(signed_up(player), "/account/", "[formaction*='sign-out/']")


@form("account")
def change_email(player):
    return press(signed_up(player), "/account/", "[action='/account/'] button", {"email": "new@example.org"})


@form("password_change")
def change_password(player):
    return press(
        signed_up(player), "/account/password/", "main form button", {"old_password": PASSWORD, **NEW_PASSWORD}
    )


@form("password_reset")
def ask_for_reset(player):
    return press(
        player, "/account/forgotten/", "main form button", {"email": f"{signed_up(browser()).name}@example.org"}
    )


@form("password_reset_confirm")
def reset_password(player):
    ask_for_reset(player).send()
    return press(player, re.search(r"/account/reset/\S+", mail.outbox[-1].body)[0], "main form button", NEW_PASSWORD)


@form("load-archive")
def load_archive(player):
    author = browser()
    mine(author)
    return press(player, "/account/", "[enctype] button", file=author.get("/account/archive.zip").getvalue())


@form("erase-everything")
def erase_everything(player):
    return press(signed_up(player), "/account/", "[action*='erase/'] button", {"sure": "on"})
