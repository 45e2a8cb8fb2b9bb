import pytest

from builder.events import services
from builder.events.services import results, rounds
from builder.models import Entry, Event
from tests.armies import army
from tests.builder.packs.workshop import new_pack, write
from tests.events import Evening
from tests.lists import kampfgruppe, member, warband

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
NEW = {"name": "Thursday", "game": "lotow-ww2"}


def codes(answer):
    return {one["code"] for one in answer.json()["result"]["findings"] if one["severity"] == "error"}


def test_an_evening_with_each_call_sent_twice():
    evening = Evening()
    assert set(evening.made) == {"id", "url", "join_token", "join_url", "organiser_token", "organiser_url"}
    assert evening.fill(3) == evening.fill(3)
    assert "Adler" not in str(evening.shown())
    game, bye = evening.pair()
    assert (bye["entries"][1], evening.call("rounds").status_code) == (None, 409)
    assert evening.score(bye, 1, 0).status_code == 409
    for scores in ((7, 2), (2, 7), (2, 7)):
        assert evening.score(game, *scores).status_code == 200
    shown = evening.shown()
    assert [(row["entry"], row["points"]) for row in shown["standings"]] == [
        (game["entries"][1], 3),
        (bye["entries"][0], 3),
        (game["entries"][0], 0),
    ]
    assert shown["entries"][0]["list"]["name"] == "Kampfgruppe Adler"
    assert not any(evening.made[name] in str(shown) for name in ("join_token", "organiser_token"))
    assert (evening.enter("Late").status_code, evening.enter("Late", token="organiser_token").status_code) == (409, 201)
    assert evening.call("rounds").json()["number"] == 2


def test_a_secret_key_makes_one_event(player):
    first, again, other = (player.send("events", NEW, **{"Idempotency-Key": key * 16}).json() for key in "aab")
    assert (first == again, first == other, Event.objects.count()) == (True, False, 2)
    assert player.send("events", NEW, **{"Idempotency-Key": "1"}).status_code == 400


def test_outsiders_are_refused(stranger):
    evening, other = Evening(), Evening()
    evening.fill(2)
    match = evening.pair()[0]
    before = evening.shown()
    calls = [("entries", "post"), ("rounds", "post"), (f"matches/{match['id']}", "put")]
    for path, method in calls:
        tokens = [other.made["organiser_token"], other.made["join_token"], evening.made["id"], "é"]
        for token in tokens + [evening.made["join_token"]] * (path != "entries"):
            answer = stranger.send(f"{evening.api}/{path}", {"scores": [1, 0]}, method, Authorization=f"Bearer {token}")
            assert answer.status_code == 403
        assert stranger.send(f"{evening.api}/{path}", {}, method).status_code == 401
    assert other.score(match, 1, 0).status_code == 404
    assert stranger.get(f"/api/v1/events/{evening.made['join_token']}").status_code == 404
    assert evening.shown() == before


@pytest.mark.parametrize(
    ("field", "value"),
    [("name", " "), ("name", "a\0"), ("game", "chess"), ("budget", -1), ("options", ["x"]), ("pairing", "x"), ("x", 1)],
)
def test_a_bad_event_names_its_field(player, field, value):
    answer = player.send("events", NEW | {field: value})
    assert (answer.status_code, answer.json()["error"].startswith(field)) == (400, True)


def test_bad_entries_and_scores():
    evening = Evening()
    evening.fill(2)
    for content in (army("ussr"), warband("atlantis"), {"format": 2}):
        assert evening.enter("Ada", content).status_code == 400
    assert evening.enter("PLAYER 0", kampfgruppe(name="Another")).status_code == 409
    match = evening.pair()[0]
    for scores in ((1,), (1, 2, 3), (-1, 0), (10_000, 0), ("1", 0), (True, 0)):
        assert evening.score(match, *scores).status_code == 400


def test_only_the_events_format_judges(player):
    evening = Evening(budget=60)
    answer = evening.enter("Ada", kampfgruppe(budget=None, waive=["over-budget"], stage="campaign"))
    assert (answer.status_code, codes(answer), Entry.objects.count()) == (422, {"over-budget"}, 0)
    assert Evening().enter("Ada", kampfgruppe(budget=1)).status_code == 201
    assert Evening(budget=60, waive=["over-budget"]).enter("Ada").status_code == 201

    mined = warband("germany", "leutnant* smg", "schuetze rifle ap-mine", "schuetze rifle")
    assert Evening().enter("Ada", mined | {"options": ["scenario-equipment"]}).status_code == 422
    assert Evening(options=["scenario-equipment"]).enter("Ada", mined).status_code == 201

    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "smg", price=0)
    packs = player.stored(player.post(f"{pack}start/", {"faction": "germany"}).url.split("/")[2])["list"]["packs"]
    looted = kampfgruppe(packs=packs)
    looted["members"][0] = {"id": "m1", **member("leutnant* pistol", found=["smg"], name="Adler")}
    costs = {Evening().enter("Ada", content).json()["result"]["cost"] for content in (kampfgruppe(), looted)}
    assert len(costs) == 1


def test_soviets_meet_germans():
    evening = Evening(game="heroes-of-stalingrad", budget=250, options=["tournament"])
    starters = {row.faction: row.content() for row in reversed(services.Format(evening.row).starters)}
    factions = ["ussr"] * 4 + ["germany"] * 4
    sides = {
        evening.enter(f"P{n}", army(faction) | starters[faction]).json()["id"]: faction
        for n, faction in enumerate(factions)
    }
    assert [len({sides[one] for one in match["entries"]}) for match in evening.pair()] == [2] * 4


def test_a_round_robin_ends_and_a_league_has_no_rounds():
    evening, league = Evening(pairing="round-robin"), Evening(pairing="league")
    assert evening.call("rounds").status_code == 409
    evening.fill(4)
    met = {frozenset(match["entries"]) for _ in range(3) for match in evening.play_round()}
    league.fill(2)
    assert (len(met), evening.call("rounds").status_code, league.call("rounds").status_code) == (6, 409, 409)
    first, second = league.row.entries.all()
    assert results.arrange(first=first, second=second) == results.arrange(first=second, second=first)


def test_limits(monkeypatch):
    monkeypatch.setattr(services, "MOST_ENTRIES", 2)
    monkeypatch.setattr(rounds, "MOST_ROUNDS", 1)
    evening = Evening(budget=None, waive=["too-many-members"])
    wordy = warband("germany", "leutnant* smg", *[member("schuetze rifle", notes="é" * 5000)] * 11)
    assert "25 KB" in evening.enter("Ada", wordy).json()["error"]
    evening.fill(2)
    assert "full" in evening.enter("Ada").json()["error"]
    evening.play_round()
    assert "at most 1 rounds" in evening.call("rounds").json()["error"]
