import io

import pypdf
import pytest
from django.db import transaction

from builder import services
from builder.models import Link, PhotoHold
from builder.pdf import printing
from builder.pdf.photos import length_without_photos
from builder.photos.processing import Shape, process
from builder.photos.services import store_photo
from rules.games import typed
from tests.builder.pdf.crowded import noisy_jpeg, with_photo
from tests.lists import fifteen, kampfgruppe
from tests.player import soup


@pytest.fixture(scope="module")
def photo():
    return process(noisy_jpeg(), Shape.PORTRAIT)


def own_with_photo(player, content, photo):
    token = player.own(content)
    roster = Link.objects.get(token=token).roster
    with transaction.atomic():
        document = typed(with_photo(content, store_photo(roster, photo)))
        services.replace(roster=roster, document=document, base=roster.head.number)
    return token


def has_photo(pdf):
    return any(image.name.endswith(".jpg") for image in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].images)


def photos_on_page(player, token):
    return [image["src"] for image in soup(player.get(f"/l/{token}/print/?layout=cards")).select(".photo, .banner")]


def test_photos_are_on_the_cards_and_not_on_the_roster(player, photo):
    token = own_with_photo(player, kampfgruppe(), photo)
    assert has_photo(player.pdf(token, layout="cards"))
    assert not has_photo(player.pdf(token))
    addresses = photos_on_page(player, token)
    assert len(addresses) == 5
    assert player.get(addresses[0]).content == photo.large


def test_a_photo_that_the_list_only_names_is_not_printed(player, stranger, photo):
    own_with_photo(player, kampfgruppe(), photo)
    token = stranger.own(with_photo(kampfgruppe(), photo.id))
    assert not has_photo(stranger.pdf(token, layout="cards"))
    assert photos_on_page(stranger, token) == []


@pytest.mark.parametrize("turned_off", [False, True])
def test_a_cached_pdf_is_not_served_once_its_photo_may_not_be_shown(player, photo, settings, turned_off):
    token = own_with_photo(player, kampfgruppe(), photo)
    assert has_photo(player.pdf(token, layout="cards"))
    if turned_off:
        settings.PHOTOS = False
    else:
        PhotoHold.objects.all().delete()
    assert not has_photo(player.pdf(token, layout="cards"))
    assert photos_on_page(player, token) == []


def test_photos_do_not_count_towards_the_length_of_a_page(player, photo, monkeypatch):
    token, pages = own_with_photo(player, fifteen(), photo), []
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: pages.append(html) or b"%PDF")
    player.pdf(token, layout="cards")
    assert length_without_photos(pages[0]) < printing.MAX_HTML_LENGTH < len(pages[0])
