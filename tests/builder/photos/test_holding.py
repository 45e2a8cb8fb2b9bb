"""Who sees a photo, where it follows its list, and when it is erased."""

import io
import zipfile
from datetime import timedelta
from functools import cache

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from builder import archive, links, services
from builder.accounts.services import erase_everything
from builder.archive import layout
from builder.management.cleanup import sweep
from builder.models import Owner, Photo, Revision, Roster
from builder.pdf.cache import key_prefix
from builder.photos.services import NotAPhoto, Shape, large_photos, prepare_photo, store_photo
from builder.play import services as games
from builder.reading import read
from builder.services import photos as holding
from builder.sharing import services as sharing
from builder.web import rate_limits
from rules.document import NotAList
from rules.edits import Refused
from tests.builder.photos.test_processing import BLUE, PLACE, RED, located
from tests.lists import kampfgruppe

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


@cache
def portrait(colour=RED):
    return prepare_photo(located(colour=colour), Shape.PORTRAIT)


def roster_of(token):
    return links.find(token).roster


def document_of(token):
    return read(roster_of(token).latest).document


def put(token, document):
    roster = roster_of(token)
    services.replace(roster=roster, document=document, base=roster.latest.number)


def name_photo(token, photo_id):
    document = document_of(token)
    put(token, document.replacing(document.entries[0].but(photo=photo_id)))


@transaction.atomic
def give_photo(token, colour=RED):
    name_photo(token, store_photo(roster_of(token), portrait(colour)))


def dismiss_first(token):
    document = document_of(token)
    put(token, document.without(document.entries[0].id))


def step(token, direction):
    roster = roster_of(token)
    services.step(roster=roster, direction=direction, base=roster.latest.number, key=None)


def is_served(visitor, token, colour=RED, under="l"):
    return visitor.get(f"/{under}/{token}/photos/{portrait(colour).id}.webp").status_code == 200


def stored_ids():
    return set(Photo.objects.values_list("id", flat=True))


def packed(token):
    roster = roster_of(token)
    return archive.pack_up(roster.owner, [roster])


@pytest.fixture
def token(player):
    """The player's own list, whose first man has the red photo."""
    token = player.import_export(kampfgruppe())
    give_photo(token)
    return token


def test_the_position_is_in_no_stored_or_served_byte(token, stranger):
    photo = Photo.objects.get()
    for ending, stored in (("webp", bytes(photo.small)), ("jpg", bytes(photo.large))):
        assert stranger.get(f"/l/{token}/photos/{photo.id}.{ending}").content == stored
        assert PLACE not in stored
        assert b"exif" not in stored.lower()


def test_a_browser_must_ask_again_and_a_revoked_link_serves_none(token, stranger):
    address = f"/l/{token}/photos/{portrait().id}.jpg"
    first = stranger.get(address)
    assert first["Cache-Control"] == "private, no-cache"
    assert stranger.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    sharing.reissue(link=links.find(token), by=roster_of(token).owner)
    assert stranger.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 404


def test_a_list_in_the_bin_serves_none(token, stranger):
    Roster.objects.update(deleted=timezone.now())
    assert not is_served(stranger, token)


def test_a_copy_and_an_import_keep_photos_only_for_their_player(token, player, stranger):
    exported = player.stored(token)["list"]
    for visitor, keeps in ((player, True), (stranger, False)):
        for made in (visitor.post(f"/l/{token}/copy/").url.split("/")[2], visitor.import_export(exported)):
            assert is_served(visitor, made) == keeps
            assert bool(document_of(made).photos) == keeps
    assert Photo.objects.count() == 1


def test_naming_an_id_through_the_api_gives_nothing(token, player, stranger):
    exported = player.stored(token)["list"]
    saved = stranger.save(exported)
    headers = {"Authorization": f"Bearer {saved['edit_token']}", "If-Match": '"1"'}
    assert stranger.send(f"lists/{saved['id']}", exported, "put", **headers).status_code == 200
    assert not is_served(stranger, saved["id"])
    assert not document_of(saved["id"]).photos
    assert large_photos(roster_of(saved["id"]), [portrait().id]) == {}


def test_removing_a_photo_erases_it_and_its_prints_for_good(token, django_capture_on_commit_callbacks):
    key = f"{key_prefix(token)}-print"
    caches["pdf"].set(key, b"a print")
    assert caches["pdf"].get(key)
    with django_capture_on_commit_callbacks(execute=True):
        name_photo(token, None)
    assert stored_ids() == set()
    assert caches["pdf"].get(key) is None
    step(token, "undo")
    assert not document_of(token).photos


def test_undoing_a_replacement_keeps_the_new_photo(token, stranger):
    give_photo(token, BLUE)
    step(token, "undo")
    assert stored_ids() == {portrait(BLUE).id}
    assert is_served(stranger, token, BLUE)


def test_going_back_can_be_undone_with_its_photos(token, stranger):
    services.restore(roster=roster_of(token), number=1)
    assert not is_served(stranger, token)
    step(token, "undo")
    step(token, "undo")
    assert not is_served(stranger, token)
    step(token, "redo")
    assert is_served(stranger, token)


def test_a_dismissed_man_comes_back_with_his_photo_for_a_day(token, stranger):
    dismiss_first(token)
    assert not is_served(stranger, token)
    sweep()
    step(token, "undo")
    Revision.objects.update(created=timezone.now() - timedelta(days=2))
    sweep()
    assert is_served(stranger, token)
    dismiss_first(token)
    Revision.objects.update(created=timezone.now() - timedelta(days=2))
    sweep()
    assert stored_ids() == set()


def test_a_frozen_link_keeps_its_own_photos_until_it_is_revoked(token, stranger):
    frozen = sharing.freeze(roster=roster_of(token))
    give_photo(token, BLUE)
    assert [is_served(stranger, frozen.token, colour) for colour in (RED, BLUE)] == [True, False]
    assert [is_served(stranger, token, colour) for colour in (RED, BLUE)] == [False, True]
    sharing.revoke(link=frozen)
    assert not is_served(stranger, frozen.token)
    assert stored_ids() == {portrait(BLUE).id}


def test_a_game_serves_its_photos_to_its_player_and_followers(token, player, stranger):
    play = games.find(token=player.post(f"/l/{token}/play/").url.split("/")[2])
    assert is_served(player, play.token, under="g")
    assert not is_served(stranger, play.token, under="g")
    assert is_served(stranger, play.follow_token, under="follow")
    give_photo(token, BLUE)
    assert not any(is_served(stranger, play.follow_token, colour, "follow") for colour in (RED, BLUE))


def test_a_photo_goes_with_the_last_list_that_holds_it(token, player):
    copy = player.post(f"/l/{token}/copy/").url.split("/")[2]
    call_command("remove", token)
    assert is_served(player, copy)
    erase_everything(owner=roster_of(copy).owner)
    assert stored_ids() == set()


@pytest.mark.parametrize(("limit", "cause"), [("MOST_IN_A_LIST", "A list can"), ("MOST_FOR_A_PLAYER", "A player can")])
def test_photos_are_limited(token, monkeypatch, limit, cause):
    monkeypatch.setattr(holding, limit, 1)
    give_photo(token)
    with pytest.raises(Refused, match=cause):
        give_photo(token, BLUE)
    assert stored_ids() == {portrait().id}


def test_uploads_are_counted_even_when_refused(settings):
    settings.RATE_LIMITS = {"photos": 1}
    with rate_limits.counting_for("192.0.2.1"):
        with pytest.raises(NotAPhoto):
            prepare_photo(b"", Shape.PORTRAIT)
        with pytest.raises(rate_limits.OverLimit, match="Too many photos"):
            prepare_photo(located(), Shape.PORTRAIT)


def test_a_host_can_turn_photos_off_and_on(token, stranger, settings):
    settings.PHOTOS = False
    assert not is_served(stranger, token)
    assert portrait().id not in stranger.get(f"/l/{token}/").text
    assert not any(listing.photo for listing in read(roster_of(token).latest).sheet.listings())
    with pytest.raises(NotAPhoto, match="takes no photos"):
        prepare_photo(located(), Shape.PORTRAIT)
    put(token, document_of(token).but(name="Renamed"))
    settings.PHOTOS = True
    assert is_served(stranger, token)


@pytest.mark.parametrize("in_parts", [False, True])
def test_an_archive_brings_photos_back(token, stranger, monkeypatch, in_parts):
    with monkeypatch.context() as patched:
        if in_parts:
            patched.setattr(layout, "MAX_FILES", 5)
        raw = packed(token)
    file = zipfile.ZipFile(io.BytesIO(raw))
    parts = [file.read(name) for name in file.namelist()] if in_parts else [raw]
    assert len(parts) == 1 + in_parts
    erase_everything(owner=roster_of(token).owner)
    owner = Owner.objects.create(key_hash="another")
    for part in parts * 2:
        archive.load(archive=archive.unpack(part), owner=owner)
    assert is_served(stranger, owner.rosters.get().links.get(kind="live").token)


def test_an_archive_cannot_claim_a_photo_by_its_id(token):
    original, altered = zipfile.ZipFile(io.BytesIO(packed(token))), io.BytesIO()
    with zipfile.ZipFile(altered, "w") as file:
        for name in original.namelist():
            file.writestr(name, portrait(BLUE).large if name.endswith(".jpg") else original.read(name))
    with pytest.raises(NotAList, match="damaged"):
        archive.unpack(altered.getvalue())


def test_an_archive_with_too_many_photos_stores_nothing(token, monkeypatch):
    monkeypatch.setattr(holding, "MOST_FOR_A_PLAYER", 0)
    owner = Owner.objects.create(key_hash="another")
    with pytest.raises(NotAList, match="A player can"):
        archive.load(archive=archive.unpack(packed(token)), owner=owner)
    assert not owner.rosters.exists()
