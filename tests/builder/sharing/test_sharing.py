import re

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.links import reach
from builder.models import Usage
from rules import store
from rules.games import GAMES
from tests.lists import kampfgruppe, member, warband
from tests.player import pdf_pages, soup, words
from tests.rules.stalingrad.strategies import armies
from tests.rules.warband.strategies import warbands

READ_ONLY = ["", "roster.pdf", "print/", "list.txt", "list.json", "qr.svg"]


def outputs(player, token):
    """The text of everything that shows a list."""
    pages = {path: words(player.get(f"/l/{token}/{path}")) for path in ("edit/", "", "print/", "list.txt")}
    shelved = soup(player.get("/")).select_one(f".list-row:has([href*='{token}'])")
    return {**pages, "home": " ".join(shelved.text.split()), "pdf": " ".join(pdf_pages(player.pdf(token)))}


@settings(max_examples=3)
@given(content=warbands() | armies(), data=st.data())
def test_after_any_edits_all_outputs_agree(player, content, data):
    token = player.own(content | {"budget": 250})
    outputs(player, token)
    for _ in range(5):
        buttons = player.editor(token, "m1" if "members" in content else "t1/slot/0").select("button[name=op]")
        player.edit(
            token, data.draw(st.sampled_from([button["value"] for button in buttons if "round" not in button["value"]]))
        )
    result = player.stored(token)["result"]
    for name, text in outputs(player, token).items():
        assert re.search(rf"\b{result['cost']} ?/ ?250\b", text), name
        assert ("not legal" in text.lower()) != result["legal"], name


@settings(max_examples=8)
@given(content=warbands() | armies())
def test_a_copy_and_an_export_read_back_match_the_original(player, stranger, content):
    token = player.own(content)
    copied = stranger.post(f"/l/{token}/copy/").url.split("/")[2]
    exported = stranger.get(f"/l/{token}/list.json").content
    assert (
        player.stored(token)["result"] == stranger.stored(copied)["result"] == stranger.send("check", exported).json()
    )


def test_every_output_names_the_waived_rules(player):
    token = player.own(kampfgruppe(budget=50, waive=["over-budget", "mortar-limit"]))
    for name, text in outputs(player, token).items():
        assert "Rules waived: Budget, Mortar limit" in text, name
        assert re.search("legal (with )?house rules", text.lower()), name


def test_a_copy_is_the_copiers_own(player, stranger):
    token = player.own(kampfgruppe(name="x" * 100))
    copied = stranger.post(f"/l/{token}/copy/").url.split("/")[2]
    assert stranger.stored(copied)["list"]["name"] == "x" * 100
    assert (stranger.edit(copied).status_code, player.edit(copied).status_code) == (200, 403)


@pytest.mark.parametrize("path", READ_ONLY)
def test_opening_a_link_creates_nothing_and_reveals_no_edit_secret(player, stranger, path):
    saved = player.save(kampfgruppe())
    player.get(saved["edit_url"])
    rows = [model.objects.count() for model in apps.get_models() if model is not Usage]
    for reader in (stranger, player):
        response = reader.get(saved["share_url"] + path)
        assert (response.status_code, response["Referrer-Policy"]) == (200, "same-origin")
        assert "noindex" in response["X-Robots-Tag"]
        assert saved["edit_token"].encode() not in response.content
    assert [model.objects.count() for model in apps.get_models() if model is not Usage] == rows


@pytest.mark.postgres
def test_a_cut_or_mistyped_link_is_not_found_with_a_way_on(player):
    saved = player.save(kampfgruppe())
    token = saved["id"]
    for path in (
        f"/l/{token[:-1]}/",
        f"/l/{token}x/roster.pdf",
        "/l/%00/",
        f"/l/{saved['edit_token']}/",
        f"/edit/{token}",
    ):
        response = player.get(path)
        assert response.status_code == 404
        assert soup(response).select_one("main a")["href"] == "/"
    assert player.get(f"/l/{token}").url == f"/l/{token}/"


def test_a_chat_gets_a_preview(player):
    page = soup(player.get(player.save(kampfgruppe())["share_url"]))
    tags = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert (tags["og:title"], tags["og:description"]) == ("Kampfgruppe Adler", "Germany · 121 / 200 pts · Legal")
    assert player.get(tags["og:image"])["Content-Type"] == "image/jpeg"


def test_markup_stays_text(player):
    evil = '"><img src=x><b id=evil>\r\nX-Evil: 1 {{7}} %s $name'
    man = member("schuetze lmg", id=evil, name=evil, notes=evil, skills=[evil], formation_skill=evil)
    token = player.own(
        warband("germany", man, member("x", profile=evil, gear=[evil]), name=evil, notes=evil, options=[evil])
    )
    pages = [soup(player.get(path)) for path in ("/", f"/l/{token}/", f"/l/{token}/print/")]
    for page in [*pages, player.editor(token, evil), player.editor(token, "m2")]:
        assert not page.select("#evil, img[src=x]")
        assert "<b id=evil>" in page.text
    response = player.get(f"/l/{token}/roster.pdf")
    assert re.fullmatch(r'attachment; filename="[\w-]+\.pdf"', response["Content-Disposition"])
    assert "<b id=evil>" in pdf_pages(response.content)[0]


def test_pages_have_a_strict_content_security_policy(player):
    policy = player.get("/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://localhost:8000/", "computer"),
        ("http://127.0.0.1/", "computer"),
        ("http://[::1]:80/", "computer"),
        ("http://192.168.1.20:8000/", "network"),
        ("http://club.local/", "network"),
        ("https://muster.example.org/", "everywhere"),
    ],
)
def test_who_can_open_an_address(url, expected):
    assert reach(url) == expected


@pytest.mark.parametrize(
    ("base", "notice"),
    [("http://localhost:8000", "only on this computer"), ("http://192.168.1.20:8000", "only on this Wi-Fi")],
)
def test_the_share_tab_says_how_far_its_link_reaches(player, settings, base, notice):
    token = player.own(kampfgruppe())
    settings.BASE_URL = base
    box = soup(player.get(f"/l/{token}/links/")).select_one("#share-link")
    assert box.select_one("#share-url")["value"] == f"{base}/l/{token}/"
    assert notice in box.text
    assert "MUSTER_" not in box.text


def test_the_language_follows_the_browser_until_it_is_switched(player):
    french = {"Accept-Language": "fr-CA"}
    assert "Règles" in words(player.get("/", headers=french))
    assert player.get("/language/en/?next=/rules/").url == "/rules/"
    assert "Rules" in words(player.get("/", headers=french))
    assert player.get("/language/fr/?next=//example.org/").url == "/"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_rule_page_opens_and_every_code_has_its_anchor(player, language):
    pages = {a["href"]: None for a in soup(player.get("/rules/")).select("main a")}
    for path in pages:
        pages[path] = player.get(path, {"lang": language})
        assert pages[path].status_code == 200
    for game in GAMES.values():
        anchors = {section["id"] for section in soup(pages[f"/rules/{game.slug}/checks/"]).select("section[id]")}
        assert anchors == set(store.current(game).check_by_code)
