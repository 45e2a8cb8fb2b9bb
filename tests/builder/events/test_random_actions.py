"""The organiser and the players press buttons at random, on fresh pages and on old ones. Every page is then compared
with the database. What a page should show is worked out here, without the product's own table.
"""

import random
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from builder.models import Event
from tests.builder.forms.walk import value_of
from tests.leagues import League
from tests.player import soup, words
from tests.shared_games import Phone

pytestmark = pytest.mark.django_db

STEPS = 40
# How often each route's buttons are pressed. Those that move the event on come more often than those that undo it.
WEIGHTS = {"report-result": 8, "set-result": 3, "play-match": 30, "answer-battle": 5, "propose-battle": 2}
WEIGHTS |= {"pair-round": 30, "publish-round": 30, "discard-round": 2, "unpair-round": 1, "arrange-battle": 1}
WEIGHTS |= {"pair-by-hand": 1, "swap-players": 1, "decide-entry": 1, "withdraw-entry": 0.1}
WEIGHTS |= {"set-ending": 0.3, "set-clock": 0.5, "set-scenario": 0.5}
# Their forms let one choose two players who cannot be paired, which is then refused.
FREE_CHOICES = {"pair-by-hand", "swap-players", "arrange-battle"}
WITH_RESULT = {"reported", "disputed", "confirmed"}


def text_of(part, selector):
    return " ".join(" ".join(one.get_text(" ") for one in part.select(selector)).split())


@dataclass
class Button:
    player: object
    address: str
    route: str
    control: object

    def press(self, dice):
        fields = {self.control["name"]: self.control.get("value", "")} if self.control.has_attr("name") else {}
        for field in self.control.find_parent("form").select("input[name], select[name]"):
            if field.name == "select":
                fields[field["name"]] = dice.choice(field.select("option"))["value"]
            elif field.get("type") == "number":
                fields[field["name"]] = dice.randint(1, 3)
            else:
                fields[field["name"]] = value_of(field)
        return self.player.post(self.address, fields | {"sure": ""})


def buttons_on(player, page):
    for control in page.select("form[method=post] button"):
        address = control.get("formaction") or control.find_parent("form").get("action")
        if address and (route := resolve(urlsplit(address).path).url_name) in WEIGHTS:
            yield Button(player, address, route, control)


def expected_result(match):
    if match.state == "disputed":
        return ""
    if match.first_score is not None:
        return f"{match.first.player} {match.first_score}–{match.second_score} {match.second.player}"
    if match.winner in ("first", "second"):
        return f"{getattr(match, match.winner).player} wins"
    return "Draw" if match.winner else ""


def check_row(match):
    assert bool(match.winner) == (match.state in WITH_RESULT)
    assert bool(match.reporter_id) == (match.state in ("reported", "disputed"))
    assert bool(match.disputed) == (match.state == "disputed")
    assert bool(match.fought) == (match.state in {"playing", *WITH_RESULT})
    assert (match.second is None) == (match.state == "bye")
    if match.state not in WITH_RESULT:
        assert match.plays.exists() == (match.state == "playing")


def check_card(card, match, viewer):
    """Compare a match on a page with its row. `viewer` is None at the desk."""
    assert (card["data-state"], text_of(card, ".stored-result")) == (match.state, expected_result(match))
    assert ("✓ Confirmed" in card.text) == (match.state == "confirmed")
    assert bool(card.select(".notice.warning")) == (match.state == "disputed")
    assert not card.select("input[type=number][value]")
    may_confirm = match.state == "reported" and not (viewer and (viewer.dropped or viewer.pk == match.reporter_id))
    assert bool(card.select("[name=confirm]")) == bool(may_confirm)
    if match.round or match.state not in ("proposed", "ready"):
        assert not card.select("[name=off]")
    if viewer and (viewer.dropped or match.state in ("confirmed", "bye")):
        assert not card.select("button")
    if viewer and "Waiting for your opponent" in card.text:
        opponent = match.first if viewer == match.second else match.second
        assert opponent.owner_id and not opponent.dropped


def check_cards(page, matches, viewer):
    cards = {card["id"]: card for card in page.select(".match")}
    assert set(cards) == {f"match-{match.pk}" for match in matches}
    for match in matches:
        check_card(cards[f"match-{match.pk}"], match, viewer)


def check_standings(page, shown, matches):
    records, differences = Counter(), Counter()
    for match in matches:
        if match.state == "confirmed":
            lead = (match.first_score or 0) - (match.second_score or 0)
            for side, sign in (("first", 1), ("second", -1)):
                entry = getattr(match, side)
                records[entry.player, "D" if match.winner == "draw" else "W" if match.winner == side else "L"] += 1
                differences[entry.pk] += sign * lead
        elif match.state == "bye":
            records[match.first.player, "bye"] += 1
    names = {entry["id"]: entry["player"] for entry in shown["entries"]}
    lines = page.select("#standings tr:has(th[scope=row])")
    for line, row in zip(lines, shown["standings"], strict=True):
        name = names[row["entry"]]
        won, drawn, lost, byes = (records[name, kind] for kind in ("W", "D", "L", "bye"))
        assert name in line.th.text
        assert line.select("td")[1].text.strip().startswith(f"{won}-{drawn}-{lost}")
        assert (row["points"], row["difference"]) == (3 * (won + byes) + drawn, differences[row["entry"]])
    told = [*shown["matches"], *(one for number in shown["rounds"] for one in number["matches"])]
    stored = {match.pk: match.state for match in matches if match.state != "proposed"}
    assert {one["id"]: one["state"] for one in told} == stored


class Room:
    """An event with four players on phones and one on paper."""

    def __init__(self, pairing, seed):
        self.dice, self.evening = random.Random(seed), League(pairing=pairing)
        # The organiser's token seeds the pairings.
        Event.objects.update(organiser_token=f"seed{seed}", planned_rounds=3 if pairing == "swiss" else None)
        self.phones = {name: self.enter(name) for name in ("Ada", "Bob", "Cleo", "Dan")}
        self.evening.fill(1)
        # Each player's latest game, the matches as last seen, and the last answer of each page that follows the event.
        self.games, self.matches, self.seen = {}, {}, {}

    def enter(self, name):
        if not self.evening.row.is_league:
            return self.evening.seat(name)
        band = self.evening.band(name)
        band.step("camp")
        return band.player

    def open_page(self, name, player, address):
        """Return a page, which must have told its open copies if its matches have changed."""
        page = soup(player.get(address))
        mark = page.select_one("#live, #board")
        now = (mark.get("data-seen") or mark["data-version"], text_of(page, ".match, #no-match"))
        before = self.seen.get((name, address), now)
        assert before == now or before[0] != now[0]
        self.seen[name, address] = now
        return page

    def check_pages(self):
        """Compare every page with the database, and return all their buttons."""
        evening, event = self.evening, self.evening.row
        matches = list(event.matches.select_related("first", "second"))
        for match in matches:
            check_row(match)
        is_played_out = event.rounds == event.planned_rounds and all(match.confirmed for match in matches)
        assert event.ending in ("declared", "played" if is_played_out else "")
        assert not event.is_over or all(match.confirmed for match in matches)
        desk = self.open_page("", evening.organiser, evening.desk)
        check_cards(desk, [one for one in matches if one.second and one.round in (None, event.rounds)], None)
        public = soup(evening.organiser.get(evening.path))
        check_standings(public, evening.shown(), matches)
        assert event.is_over or not public.select("#podium")
        buttons = list(buttons_on(evening.organiser, desk))
        for entry in event.entries.filter(player__in=self.phones):
            player = self.phones[entry.player]
            page = self.open_page(entry.player, player, evening.path)
            his = [one for one in matches if entry in (one.first, one.second)]
            check_cards(page, [one for one in his if one.round == event.rounds or not one.confirmed], entry)
            assert ("You are no longer playing" in page.text) == entry.dropped
            assert bool(page.select("#podium")) == bool(public.select("#podium"))
            buttons += buttons_on(player, page)
            if game := self.games.get(entry.player):
                buttons += self.check_game(game, entry)
        self.matches = {match.pk: match for match in matches}
        return buttons

    def check_game(self, game, entry):
        board, match = self.open_page(entry.player, game.player, f"{game.path}board/"), game.row.match
        assert bool(board.select("#no-match")) == (match is None)
        if match and (match.winner or board.select("#result")):
            check_cards(board, [match], entry)
        return buttons_on(game.player, board)

    def press(self, button, *, is_fresh):
        answer = button.press(self.dice)
        if answer.status_code != 302:
            assert not is_fresh or button.route in FREE_CHOICES, words(answer)
            assert answer.status_code in (403, 409)
        now = {match.pk: match for match in self.evening.row.matches.all()}
        for number, before in self.matches.items():
            assert number in now or before.state in ("proposed", "ready", "bye")
            if before.state == "confirmed" and button.player is not self.evening.organiser:
                assert (now[number].state, now[number].result) == ("confirmed", before.result)
        if button.route == "play-match" and answer.status_code == 302:
            name = next(name for name, player in self.phones.items() if player is button.player)
            self.games[name] = Phone(button.player, button.address)
            self.games[name].tap(self.dice.choice(["fled:to:1", "turn:by:1"]))

    def choose(self, buttons):
        alike = Counter(button.route for button in buttons)
        weights = [WEIGHTS[button.route] / alike[button.route] for button in buttons]
        for place, button in enumerate(buttons):
            if button.control.get("name") in ("accept", "confirm", "back"):
                weights[place] *= 8
        return self.dice.choices(buttons, weights)[0]


@pytest.mark.parametrize(("pairing", "seed"), [("swiss", 1), ("swiss", 2), ("league", 1)])
def test_every_page_agrees_with_what_is_stored(pairing, seed):
    room, older, states = Room(pairing, seed), [], set()
    dice = room.dice
    for _step in range(STEPS):
        fresh = room.check_pages()
        states |= {match.state for match in room.matches.values()}
        is_fresh = not older or dice.random() < 0.8
        room.press(room.choose(fresh if is_fresh else dice.choice(older[-4:])), is_fresh=is_fresh)
        older.append(fresh)
    room.check_pages()
    assert states >= {"ready", "playing", "confirmed"}
