from base64 import urlsafe_b64encode
from urllib.parse import urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Line, Link, Photo, Play
from rules.edits import SetPainted
from tests.armies import official
from tests.builder.forms.walk import browser, press
from tests.builder.photos.samples import corners_of, quartered
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.lists import kampfgruppe, member, warband
from tests.player import soup, words
from tests.shared_games import GERMANS, SOVIETS

pytestmark = pytest.mark.django_db


def riflemen():
    return warband("germany", member("leutnant* smg", name="Adler"), *["schuetze rifle"] * 4)


def upload(player, token, entries="", content=None, **fields):
    file = SimpleUploadedFile("photo", quartered() if content is None else content)
    return player.post(f"/l/{token}/photo/?entries={entries}", {"file": file, **fields})


def photos_on(player, address):
    """The files of the photos that a page shows, each of which must load."""
    response = player.get(address, follow=True)
    answers = [player.get(urljoin(response.wsgi_request.path, img["src"])) for img in soup(response).select(".photo")]
    assert all(answer.status_code == 200 for answer in answers)
    return [answer.content for answer in answers]


def rows(player, token):
    """For each row of soldiers: its count, whether it has a photo, and whether it is painted."""
    found = player.editor(token).select(".man:has([data-fielded])")
    return [
        (int(row.select_one("[data-fielded]").text), bool(row.select(".photo")), bool(row.select(".painted-mark")))
        for row in found
    ]


@pytest.mark.parametrize(("content", "entry"), [(kampfgruppe, "m1"), (lambda: official(250), "t1")])
def test_a_photo_shows_wherever_the_list_does(player, content, entry):
    token = player.own(content())
    page = player.editor(token, entry).select_one("#choose-photo")["href"]
    assert "Anyone with the share link can see this photo" in words(player.get(page))
    assert press(player, page, "#save", file=quartered()).send().url == f"/l/{token}/edit/#entry-{entry}"
    upload(player, token)
    player.post(f"/l/{token}/links/", {"freeze": ""})
    frozen = Photo.objects.first().holds.get().roster.links.get(kind="frozen").token
    game = press(player, f"/l/{token}/play/", "#start").send().url
    follow = f"/follow/{Play.objects.get().follow_token}/"
    assert len(photos_on(player, f"/l/{token}/edit/")) == 2
    assert len(photos_on(player, f"/l/{token}/history/3/")) == 2
    assert len(photos_on(browser(), f"/l/{token}/")) == 2
    assert len(photos_on(browser(), f"/l/{frozen}/")) == 2
    assert len(photos_on(player, game)) == len(photos_on(browser(), follow)) == 1
    assert len(photos_on(player, f"/l/{token}/play/ready/")) == 1


@pytest.mark.parametrize(
    ("crop", "corners"),
    [
        ("", ["red", "lime", "blue", "yellow"]),
        ("nonsense", ["red", "lime", "blue", "yellow"]),
        ("0.6 0 0.4 1", ["lime", "lime", "yellow", "yellow"]),
    ],
)
def test_the_chosen_part_is_kept_or_else_the_middle(player, crop, corners):
    token = player.own(kampfgruppe())
    upload(player, token, "m1", crop=crop)
    assert corners_of(*photos_on(player, f"/l/{token}/")) == corners


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (b"", {}, "not a photo in JPEG"),
        (b"a shopping list", {}, "not a photo in JPEG"),
        (b"a shopping list", {"preview": "1"}, "not a photo in JPEG"),
        (quartered("GIF"), {}, "not a photo in JPEG"),
        (quartered("PNG")[:200], {"preview": "1"}, "damaged"),
        (None, {"crop": "nan 0 1 1"}, "outside the photo"),
    ],
    ids=["empty", "text", "previewed text", "gif", "cut short", "no number"],
)
def test_a_refusal_says_why_and_changes_nothing(player, content, fields, cause):
    token = player.own(kampfgruppe())
    response = upload(player, token, "m1", content, **fields)
    assert response.status_code == 400
    assert cause in soup(response).select_one("#refusal").text
    assert player.stored(token)["revision"] == 1


def test_a_preview_is_whole_and_is_not_stored(player):
    response = upload(player, player.own(kampfgruppe()), "m1", quartered("HEIF"), preview="1")
    assert corners_of(response.content) == ["red", "lime", "blue", "yellow"]
    assert not Photo.objects.exists()


def test_only_editors_choose_and_only_for_those_in_the_list(player):
    token = player.own(kampfgruppe())
    assert upload(browser(), token, "m1").status_code == 403
    assert "no longer in the list" in words(upload(player, token, "m99"))
    assert not Photo.objects.exists()


def test_history_words_each_change_once(player):
    token = player.own(riflemen())
    for entries in ("m1", "m1", ""):
        upload(player, token, entries)
    player.edit(token, SetPainted("m2,m3", True))
    player.edit(token, SetPainted("m2", False))
    for entries in ("m1", "m1", ""):
        player.post(f"/l/{token}/photo/?entries={entries}", {"remove": "", "sure": ""})
    history = words(player.get(f"/l/{token}/history/"))
    lines = ["Adler: new photo", "New banner", "2 × Schütze: painted", "Schütze: not painted", "Adler: photo removed"]
    assert [history.count(line) for line in [*lines, "Banner removed"]] == [1] * 6
    assert photos_on(player, f"/l/{token}/") == []


def test_photos_and_paint_follow_rows(player):
    token = player.own(riflemen())
    upload(player, token, "m2,m3,m4,m5")
    player.edit(token, "duplicate?member=m2&last=true")
    assert rows(player, token) == [(5, True, False)]
    player.edit(token, SetPainted("m5,m6", True))
    assert rows(player, token) == [(5, True, False)]
    assert len(photos_on(player, f"/l/{token}/")) == 1
    for page in ("", "edit/"):
        assert "2/6 painted" in words(player.get(f"/l/{token}/{page}"))
        assert soup(player.get(f"/l/{token}/{page}")).select_one(".partly-painted").text == "2/5 painted"
    panel = player.editor(token, "m2,m3,m4,m5,m6")
    assert "m4" in str(panel.select_one("#split"))
    player.edit(token, panel.select_one("#painted")["value"])
    assert rows(player, token) == [(5, True, True)]
    player.post(f"/l/{token}/photo/?entries=m6", {"remove": "", "sure": ""})
    assert rows(player, token) == [(4, True, True), (1, False, True)]


def test_plus_adds_an_unpainted_man_to_the_row_and_minus_takes_the_unpainted_first(player):
    token = player.own(riflemen())
    player.edit(token, SetPainted("m3,m4,m5", True))
    fewer, more = (button["value"] for button in player.editor(token).select(".stepper button"))
    for edit, count, painted in [
        (more, 5, 3),
        (fewer, 4, 3),
        (fewer, 3, 3),
        (more, 4, 3),
        (fewer, 3, 3),
        (fewer, 2, 2),
    ]:
        player.edit(token, edit)
        assert rows(player, token) == [(count, False, count == painted)]
        assert f"{painted}/{count + 1} painted" in words(player.get(f"/l/{token}/"))


@pytest.mark.parametrize(
    ("content", "entry", "count"), [(kampfgruppe, "m1", "1/4 painted"), (lambda: official(250), "t1", "tiles painted")]
)
def test_paint_is_shown_to_all_and_copied_only_by_its_owner(player, stranger, content, entry, count):
    token = player.own(content())
    player.edit(token, SetPainted(entry, True))
    page = stranger.get(f"/l/{token}/")
    assert (count in words(page), len(soup(page).select(".painted-mark"))) == (True, 1)
    exported = urlsafe_b64encode(player.get(f"/l/{token}/list.json").content).decode()
    player.edit(token, SetPainted(entry, False))
    imports = [visitor.post("/import/", {"list": exported}).url.split("/")[2] for visitor in (stranger, player)]
    copies = [visitor.post(f"/l/{imports[1]}/copy/").url.split("/")[2] for visitor in (stranger, player)]
    for made in (imports, copies):
        assert [count in words(player.get(f"/l/{one}/")) for one in made] == [False, True]


def test_a_named_man_keeps_his_photo_to_himself(player):
    token = player.own(kampfgruppe())
    upload(player, token, "m3")
    player.edit(token, "duplicate?member=m3")
    assert len(photos_on(player, f"/l/{token}/")) == 1


def test_nothing_offers_photos_once_the_host_has_turned_them_off(player, settings):
    token = player.own(kampfgruppe(name="No photos here"))
    upload(player, token, "m1")
    upload(player, token)
    settings.PHOTOS = False
    editor = player.editor(token, "m1")
    assert editor.select("#painted")
    for page in (editor, soup(player.get(f"/l/{token}/")), soup(player.get(f"/l/{token}/links/"))):
        assert not page.select(".photo, .list-banner, [href*=photo]")
    assert "takes no photos" in words(upload(player, token, "m2", preview="1"))


def test_removing_asks_first(player):
    token = player.own(kampfgruppe())
    upload(player, token, "m1")
    question = press(player, f"/l/{token}/photo/?entries=m1", "#remove").send()
    assert "Adler" in soup(question).h1.text
    assert player.get(soup(question).select_one("#at-stake")["src"]).content == bytes(Photo.objects.get().large)
    press(player, question, "#sure").send()
    assert not Photo.objects.exists()


@pytest.mark.parametrize("entries", ["m1", ""])
@pytest.mark.parametrize("replaced", [False, True])
def test_undo_is_not_offered_for_a_photo_that_is_gone(player, entries, replaced):
    token = player.own(kampfgruppe())
    upload(player, token, entries)
    assert Link.objects.get(token=token).roster.latest.undo_to == 1
    player.post(f"/l/{token}/links/", {"freeze": ""})
    if replaced:
        upload(player, token, entries, crop="0.6 0 0.4 1")
    else:
        player.post(f"/l/{token}/photo/?entries={entries}", {"remove": "", "sure": ""})
    assert player.editor(token).select("#undo:is([disabled], [aria-disabled=true])")
    player.edit(token, "undo")
    assert player.stored(token)["revision"] == 3


def test_photos_are_offered_atop_a_panel_on_the_share_tab_and_in_the_print_box(player):
    token = player.own(kampfgruppe())
    assert player.editor(token, "m1").select_one(".pane > header #portrait")["href"].endswith("photo/?entries=m1")
    tab = soup(player.get(f"/l/{token}/links/"))
    assert "Photos are printed on the cards" in tab.select_one("#print-box").text
    page = tab.select_one("#list-picture #choose-banner")["href"]
    assert press(player, page, "#save", file=quartered()).send().url == f"/l/{token}/links/"


def test_battles_and_events_serve_no_photo(player, stranger):
    token = player.own(SOVIETS)
    upload(player, token, "t1")
    upload(player, token)
    seat = player.post("/battle/stalingrad/", {"points": 200, "side": "0"}).url
    invitation = player.invitation(seat)
    player.post(f"{seat}hand-in/", {"list": token, "confirmed": 3})
    battle = stranger.post(f"{invitation}hand-in/", {"list": stranger.own(GERMANS), "confirmed": 1}).url
    evening = Evening(game=SOVIETS["game"])
    evening.join("Anne", player).post(f"{evening.path}hand-in/", {"list": token, "confirmed": 3})
    entry = f"{evening.path}lists/{evening.entry('Anne').pk}/"
    ids = list(Photo.objects.values_list("id", flat=True))
    assert len(ids) == 2
    for visitor, path in ((stranger, battle), (evening.organiser, entry)):
        page = visitor.get(path).text
        assert "Volga Guards" in page
        for photo_id in ids:
            assert photo_id not in page
            assert visitor.get(f"{path}photos/{photo_id}.webp").status_code == 404
            assert visitor.get(f"/l/{path.split('/')[2]}/photos/{photo_id}.webp").status_code == 404


def test_saving_with_no_file_asks_for_one(player):
    form = press(player, f"/l/{player.own(kampfgruppe())}/photo/", "#save")
    assert "Choose a photo first" in words(form.send())


def test_looks_cost_a_campaign_nothing_and_outlast_its_battles(player):
    campaign = Campaign(player, maquis())
    upload(player, campaign.token, "m1")
    campaign.battle()
    before = list(Line.objects.values()), campaign.result, campaign.figures
    upload(player, campaign.token, "m5")
    upload(player, campaign.token)
    campaign.edit(SetPainted("m1,m5", True))
    assert (list(Line.objects.values()), campaign.result, campaign.figures) == before
    player.post(campaign.path, {"undo": 1})
    assert campaign.band["standing"].get("battles", 0) == 0
    assert campaign.man(5)["painted"]
    assert len(photos_on(player, f"/l/{campaign.token}/")) == 3


def test_looks_leave_an_entry_as_it_was_handed_in(player):
    evening = Evening()
    evening.seat("Anne", player=player)
    before = list(evening.row.entries.values())
    token = Link.objects.get(kind="live").token
    assert upload(player, token, "m1").status_code == 302
    assert player.edit(token, SetPainted("m1", True)).status_code == 200
    assert list(evening.row.entries.values()) == before
