import csv
import io

import jsonschema
import pypdf
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from builder.models import Roster
from tests.armies import army
from tests.builder.exchange.test_importing import TABLE, TYPED
from tests.lists import fifteen, kampfgruppe, member, warband
from tests.player import pdf_pages, soup, words


def test_the_page_shows_what_it_understood_and_saves_once(player, stranger):
    preview = player.post("/import/", {"file": SimpleUploadedFile("list.csv", TABLE.encode("cp1252"))})
    assert "Serzhant Ivanov (leader)" in words(preview)
    assert not Roster.objects.exists()
    form = {field["name"]: field["value"] for field in soup(preview).select("[type=hidden], #save")}
    form["text"] = soup(preview).textarea.text
    editor = player.post("/import/", form).url
    assert player.post("/import/", form).url == editor
    token = editor.split("/")[2]
    assert [one["profile"] for one in player.stored(token)["list"]["members"]] == ["serzhant", "red-guard"]
    assert stranger.post("/import/", form).url != editor
    assert stranger.edit(token).status_code == 403
    assert Client(enforce_csrf_checks=True).post("/import/", form).status_code == 403


def test_the_page_keeps_refused_text_and_sends_archives_on(player):
    refused = player.post("/import/", {"text": "Dear Hans"})
    assert (refused.status_code, soup(refused).textarea.text.strip()) == (400, "Dear Hans")
    archive = player.post("/import/", {"file": SimpleUploadedFile("muster.zip", b"PK\x03\x04")})
    assert soup(archive).select_one(".refusal a")["href"] == "/account/"
    assert player.post("/import/", {"list": "é"}).status_code == 400


def test_the_api_imports_and_saves_nothing(player):
    reply = player.send("import", TYPED).json()
    assert (reply["list"]["name"], len(reply["list"]["members"]), reply["notes"]) == ("Kampfgruppe Adler", 4, [])
    assert player.send("import", b"\x89PNG").status_code == 400
    assert player.send("import", b"a" * 3_000_000).status_code == 413
    assert not Roster.objects.exists()


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_a_pdf_carries_its_list_and_no_secret(player, layout):
    saved = player.save(kampfgruppe())
    pdf = player.pdf(saved["id"], layout=layout)
    [[attached]] = pypdf.PdfReader(io.BytesIO(pdf)).attachments.values()
    assert saved["edit_token"].encode() not in attached + pdf
    assert player.send("import", pdf).json() == {"list": kampfgruppe(), "notes": []}


def test_cards_come_nine_to_a_page(player):
    token = player.own(fifteen())
    for paper in ("a4", "letter"):
        first, second = pdf_pages(player.pdf(token, layout="cards", paper=paper, appendix="0"))
        assert "8. König" in first
        assert "9. Lorenz" in second
    tiles = player.own(army("ussr", "ru-volga ru-hmg-group"))
    card = soup(player.get(f"/l/{tiles}/print/?layout=cards")).select(".cut-out td")[1]
    assert "HMG Group" in " ".join(card.text.split())


@pytest.mark.parametrize("path", ["list.md", "list.bbcode", "list.csv"])
def test_an_export_only_reads(player, stranger, path):
    saved = player.save(kampfgruppe())
    text = stranger.get(f"/l/{saved['id']}/{path}").content.decode()
    assert "Adler" in text
    assert saved["edit_token"] not in text
    assert stranger.post(f"/l/{saved['id']}/{path}").status_code == 405
    assert stranger.get(f"/l/nothing/{path}").status_code == 404


def test_names_stay_text(player):
    token = player.own(warband("germany", member("leutnant*", name="=1+1", notes="@x"), name="[url]<b>*x*"))
    assert r"\[url\]\<b\>\*x\*" in player.get(f"/l/{token}/list.md").content.decode()
    assert player.get(f"/l/{token}/list.bbcode").content.count(b"[url]") == 1
    for language, separator in (("fr", ";"), ("en", ",")):
        text = player.get(f"/l/{token}/list.csv?lang={language}").content.decode()
        assert text.startswith(f"\ufeffFaction{separator}")
        assert {"'=1+1", "'@x"} <= set(list(csv.reader(io.StringIO(text), delimiter=separator))[1])


def test_the_schema_describes_both_games(player):
    schema = player.get("/api/v1/schema.json").json()
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    lists = [kampfgruppe(), army("ussr", "ru-volga - ru-t34"), kampfgruppe(budget=-1), kampfgruppe(colour="red")]
    assert [validator.is_valid(content) for content in lists] == [True, True, False, False]
    assert player.post("/api/v1/schema.json").status_code == 405


@pytest.mark.parametrize(
    ("text", "advised"), [(TYPED, True), ("Chère Hélène", True), ("Germany\nLeutnant: SMG", False)]
)
def test_a_file_with_accents_comes_with_the_way_to_mend_them(player, text, advised):
    uploaded = player.post("/import/", {"file": SimpleUploadedFile("list.txt", text.encode("mac-roman"))})
    assert bool(soup(uploaded).select("#accents")) == advised
    assert not soup(player.post("/import/", {"text": text})).select("#accents")
