import io
import random

import pytest
from django.core.cache import caches
from django.db import transaction
from django.test import Client
from PIL import Image, ImageColor

from builder import services as list_services
from builder.models import Link, PhotoHold, Roster
from builder.pdf import printing
from builder.pdf.cache import key_prefix
from builder.photos import services as photo_services
from builder.reading import read
from builder.services import removal
from builder.sharing.pictures import list_poster
from builder.sharing.services import freeze
from rules.edits import Rename
from tests.armies import official
from tests.lists import fifteen, kampfgruppe, warband
from tests.player import soup


def address(token):
    return soup(Client().get(f"/l/{token}/")).select_one('[property="og:image"]')["content"]


def drawn(token):
    return Image.open(io.BytesIO(Client().get(address(token)).content))


def is_near(pixel, colour):
    return all(abs(got - wanted) < 12 for got, wanted in zip(pixel, ImageColor.getrgb(colour), strict=True))


def with_photos(token, banner, portraits):
    """Gives a list a banner, and its first men or tiles a portrait each."""
    roster = Link.objects.get(token=token).roster

    def stored(image, shape):
        file = io.BytesIO()
        image.save(file, "JPEG")
        return photo_services.store_photo(roster, photo_services.prepare_photo(file.getvalue(), shape))

    with transaction.atomic():
        document = read(roster.latest).document
        ids = [stored(image, photo_services.Shape.PORTRAIT) for image in portraits]
        entries = [entry.but(photo=photo) for entry, photo in zip(document.entries, ids, strict=False)]
        document = document.with_entries([*entries, *document.entries[len(ids) :]])
        document = document.but(banner=stored(banner, photo_services.Shape.BANNER))
        list_services.replace(roster=roster, document=document, base=roster.latest.number)


@pytest.fixture
def pages(monkeypatch):
    """The pages that a worker is asked to draw. Each picture is then its page's text."""
    asked = []
    monkeypatch.setattr(printing.POOL, "draw", lambda html: asked.append(html) or html.encode())
    return asked


@pytest.mark.parametrize(("content", "colour"), [(kampfgruppe(), "#44524f"), (official(650), "#7c2a21")])
def test_a_picture_has_the_size_that_chats_want_and_its_factions_colour(player, content, colour):
    image = drawn(player.own(content))
    assert (image.format, image.size) == ("JPEG", (1200, 630))
    assert is_near(image.getpixel((5, 400)), colour)


def test_photos_show_while_the_list_holds_them_and_the_host_allows_them(player, settings):
    token = player.own(kampfgruppe())
    with_photos(token, Image.new("RGB", (900, 300), "blue"), [Image.new("RGB", (400, 500), "lime")])
    image = drawn(token)
    assert is_near(image.getpixel((260, 80)), "blue")
    assert is_near(image.getpixel((590, 70)), "lime")
    settings.PHOTOS = False
    assert is_near(drawn(token).getpixel((5, 5)), "#44524f")
    settings.PHOTOS = True
    PhotoHold.objects.all().delete()
    assert is_near(drawn(token).getpixel((5, 5)), "#44524f")


def test_the_grainiest_photos_keep_it_under_300_kb(player):
    dice, token = random.Random(1), player.own(fifteen())
    banner, *portraits = (Image.frombytes("RGB", (180, 120), dice.randbytes(180 * 120 * 3)) for _ in range(16))
    with_photos(token, banner, portraits)
    assert 100_000 < len(player.get(address(token)).content) < 300_000


def test_the_rows_of_a_long_list_add_up_to_its_points(player):
    men = ({"profile": "schuetze", "name": f"Man {number}", "gear": ["rifle"]} for number in range(60))
    poster = list_poster(Link.objects.get(token=player.own(warband("germany", *men))))
    assert (len(poster.rows), poster.rows[-1].title, poster.stamp) == (16, "and 45 others", "Not legal")
    assert poster.points.startswith(f"{sum(int(row.figure) for row in poster.rows)} ")


def test_the_address_follows_the_list_and_an_outdated_one_gives_todays_picture(player, pages):
    token = player.own(kampfgruppe())
    before = address(token)
    assert player.get(before).content == player.get(before).content
    assert len(pages) == 1
    player.edit(token, Rename("<b>Renamed</b>"))
    assert address(token) != before
    assert b"&lt;b&gt;Renamed" in player.get(before).content


def test_a_frozen_links_picture_stays_as_it_was(player, pages, settings):
    token = player.own(kampfgruppe())
    frozen = freeze(roster=Roster.objects.get()).token
    before = address(frozen), player.get(address(frozen)).content
    player.edit(token, Rename("Renamed"))
    settings.RELEASE = "the next"
    assert (address(frozen), player.get(address(frozen)).content) == before
    assert len(pages) == 2


def test_a_revoked_link_has_no_picture(player, pages):
    picture = address(player.own(kampfgruppe()))
    assert player.get(picture).status_code == 200
    Link.objects.update(revoked=True)
    assert player.get(picture).status_code == 404


def test_a_picture_is_forgotten_with_the_pdfs(player, pages, django_capture_on_commit_callbacks):
    token = player.own(kampfgruppe())
    player.get(address(token))

    def kept():
        return [name for name in caches["pdf"]._list_cache_files() if key_prefix(token) in name]

    assert len(kept()) == 1
    with django_capture_on_commit_callbacks(execute=True):
        removal.forget_prints([token])
    assert kept() == []


def test_new_pictures_count_against_the_limit_on_pdfs(player, pages, settings):
    first, second = (address(player.own(kampfgruppe())) for _ in range(2))
    settings.RATE_LIMITS = {"pdfs": 1}
    assert [player.get(picture).status_code for picture in (first, second, first)] == [200, 429, 200]
