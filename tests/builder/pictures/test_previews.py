import io

import pytest
from django.apps import apps
from django.test import Client

from builder.models import Battle, Event, Roster, Seat
from builder.pdf import printing
from rules.edits import Rename
from tests.armies import army
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import Player, soup


@pytest.fixture
def french(db):
    return Player(Client(headers={"Accept-Language": "fr"}))


@pytest.fixture(autouse=True)
def pictures_as_text(monkeypatch):
    monkeypatch.setattr(printing.POOL, "draw", str.encode)


def preview(path, **headers):
    """The tags that a chat reads, and the page that its picture is drawn from."""
    page = soup(Client().get(path, headers=headers))
    tags = {tag["property"].removeprefix("og:"): tag["content"] for tag in page.select("meta[property]")}
    assert page.select_one('[name="twitter:card"]')["content"] == "summary_large_image"
    assert tags["url"] == f"http://testserver{path}"
    return tags | {"drawn": Client().get(tags["image"]).text, "page": page.html["lang"]}


def rows():
    """Every table's size, apart from that of the counts which bound new pictures."""
    return {model: model.objects.count() for model in apps.get_models() if model.__name__ != "Usage"}


def open_battle(host):
    host.post("/battle/stalingrad/", {"points": "400", "set_up": "attack-defence", "side": "0"})
    return Battle.objects.get()


@pytest.mark.parametrize("headers", [{}, {"Accept-Language": "en"}])
def test_a_preview_is_in_the_lists_language_and_the_page_in_the_readers(french, headers):
    shown = preview(f"/l/{french.own(kampfgruppe())}/", **headers)
    assert shown["description"].startswith("Allemagne")
    assert "Allemagne" in shown["drawn"]
    assert (shown["locale"], shown["page"]) == ("fr_FR", "en")


def test_an_earlier_list_takes_the_language_of_its_next_change_and_keeps_it(french):
    token = french.own(kampfgruppe())
    Roster.objects.update(language="")
    assert preview(f"/l/{token}/")["locale"] == "en_GB"
    french.edit(token, Rename("Un"))
    french.edit(token, Rename("Two"), **{"Accept-Language": "en"})
    assert (preview(f"/l/{token}/")["title"], preview(f"/l/{token}/")["locale"]) == ("Two", "fr_FR")


def test_an_event_and_its_invitation_show_the_format_and_no_list_or_secret(french):
    evening = Evening(french, name="Coupe d’hiver")
    evening.enter("Anna", kampfgruppe(name="Hidden band"))
    event, before = evening.row, rows()
    public, invitation = preview(evening.path), preview(f"/enter/{event.join_token}/")
    assert rows() == before
    assert (public["title"], public["locale"]) == ("Coupe d’hiver", "fr_FR")
    assert invitation["title"].startswith("Invitation")
    assert "200" in public["description"]
    assert "Coupe d’hiver" in public["drawn"]
    shown = repr([public, invitation | {"url": ""}])
    assert not [secret for secret in ("Hidden", "Anna", event.join_token, event.organiser_token) if secret in shown]


def test_a_battle_and_its_invitation_show_the_terms_and_no_army_or_secret(french):
    battle = open_battle(french)
    own, other = battle.seats.all()
    french.post(f"/join/{own.token}/hand-in/", {"list": french.own(army("ussr", "ru-volga", name="Hidden army"))})
    assert "Hidden" in Seat.objects.get(pk=own.pk).document
    before = rows()
    public, invitation = preview(f"/b/{battle.token}/"), preview(f"/join/{other.token}/")
    assert rows() == before
    assert (public["locale"], invitation["image"]) == ("fr_FR", public["image"])
    assert "400" in public["drawn"]
    shown = repr([public, invitation | {"url": ""}])
    assert not [secret for secret in ("Hidden", "Volga", own.token, other.token) if secret in shown]


def test_an_archive_keeps_the_languages(french, stranger):
    french.own(kampfgruppe())
    Evening(french)
    open_battle(french)
    archive = io.BytesIO(french.get("/account/archive.zip").getvalue())
    stranger.post("/account/load/", {"file": archive})
    for model in (Roster, Event, Battle):
        assert list(model.objects.values_list("language", flat=True)) == ["fr", "fr"]
