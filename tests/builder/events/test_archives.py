import io
import json
import zipfile

import pytest

from builder import archive
from builder.models import Event, Owner
from rules.document import NotAList
from tests.builder.accounts.test_account import load, zipped
from tests.builder.forms.walk import press
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import soup, words

pytestmark = pytest.mark.django_db
MATCH = {"round": 1, "table": 1, "first": 0, "second": 1, "created": "2026-01-01T00:00:00Z"}


def archive_of(owner):
    return archive.pack_up(owner, [])


def manifest_of(owner):
    return json.loads(zipfile.ZipFile(io.BytesIO(archive_of(owner))).read("muster.json"))


def test_an_event_comes_back_with_its_results_and_goes_on(stranger):
    evening = Evening()
    evening.fill(5)
    evening.play_round()
    evening.play_round()
    file = archive_of(Owner.objects.get())
    for loader in (evening.organiser, stranger, stranger):
        load(loader, file)
    copy = Event.objects.exclude(pk=evening.row.pk).get()
    for page in ("", "?round=1", "standings.csv"):
        assert words(stranger.get(f"/e/{copy.token}/{page}")) == words(evening.organiser.get(evening.path + page))
    assert "Kampfgruppe Adler" in words(stranger.get(f"/e/{copy.token}/desk/"))
    stranger.post(f"/e/{copy.token}/desk/pair/", {"round": 3})
    press(stranger, f"/e/{copy.token}/desk/", "#publish").send()
    assert (copy.matches.count(), evening.row.matches.count()) == (9, 6)


def test_an_unpublished_round_is_in_the_organisers_archive_alone(stranger):
    evening = Evening()
    evening.seat("Ada")
    evening.fill(4)
    hers = evening.entry("Ada").owner
    before = manifest_of(hers)["events"][0]
    press(evening.organiser, evening.desk, "#pair").send()
    assert manifest_of(hers)["events"][0] | {"age": 0} == before | {"age": 0}
    load(stranger, archive_of(evening.row.organisers.get().owner))
    copy = Event.objects.exclude(pk=evening.row.pk).get()
    desks = stranger.get(f"/e/{copy.token}/desk/"), evening.organiser.get(evening.desk)
    loaded, original = ([row.text.split() for row in soup(desk).select("#draft tr")] for desk in desks)
    assert (len(loaded), loaded, copy.rounds) == (3, original, 0)


def test_a_players_archive_holds_no_secret_and_no_hidden_list():
    evening = Evening()
    evening.seat("Ada", kampfgruppe(name="Her own"))
    evening.enter("Bob", kampfgruppe(name="Hidden"))
    text = str(manifest_of(ada := evening.entry("Ada").owner))
    assert "Her own" in text
    assert not any(secret in text for secret in ("Hidden", *evening.made.values()))
    evening.pair()
    assert "Hidden" in str(manifest_of(ada))


@pytest.mark.parametrize(
    "damage",
    [
        {"game": "chess"},
        {"game": "heroes-of-stalingrad"},
        {"pack": "{}"},
        {"rounds": 0},
        {"draft": {"pairs": [[0, 7]]}},
        {"draft": {"pairs": [[0, 1], [1, None]]}},
        {"matches": [MATCH | {"second": 7}]},
        {"matches": [MATCH | {"second": 0}]},
        {"matches": [MATCH | {"confirmed": True}]},
        {"entries": [{"player": "Ada", "list": "{"}]},
    ],
)
def test_a_damaged_event_is_refused(damage):
    evening = Evening()
    evening.fill(2)
    evening.play_round()
    manifest = manifest_of(Owner.objects.get())
    manifest["events"][0] |= damage
    with pytest.raises(NotAList, match=r"events\[0\]"):
        archive.unpack(zipped(manifest))
