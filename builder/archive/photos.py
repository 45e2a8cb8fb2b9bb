"""A list's photos in an archive. They follow the list, and may be in a later part."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from django.conf import settings
from pydantic import Field

from builder.archive.layout import Moment, Plan
from builder.models import Owner, Photo, Roster
from builder.photos import services as photo_services
from builder.photos.services import PreparedPhoto
from builder.reading import read_if_sound
from builder.services import photos as holding
from builder.services.locks import lock_rows
from rules.document import NotAList, Part, PhotoId
from rules.edits import Refused


class ArchivedPhotos(Part):
    # The `created` of the list that shows them.
    list: Moment
    ids: Annotated[tuple[PhotoId, ...], Field(max_length=holding.MOST_IN_A_LIST)]


def file_names(photo_id: str) -> tuple[str, str]:
    """Return the names of a photo's small file and its large one."""
    return f"photos/{photo_id}.webp", f"photos/{photo_id}.jpg"


def named_by(roster: Roster) -> frozenset[str]:
    document = read_if_sound(roster.latest)
    return document.photos if document else frozenset()


def export_photos(roster: Roster) -> tuple[ArchivedPhotos, dict[str, bytes]]:
    """Return the photos that a list shows today, and their files by name."""
    photos = Photo.objects.filter(id__in=named_by(roster), holds__roster=roster).order_by("id")
    files: dict[str, bytes] = {}
    for photo in photos:
        small, large = file_names(photo.id)
        files[small] = bytes(photo.small)
        files[large] = bytes(photo.large)
    return ArchivedPhotos(list=roster.created, ids=tuple(photo.id for photo in photos)), files


def plan_photos(albums: list[ArchivedPhotos], photos: dict[str, PreparedPhoto], owner: Owner) -> Iterator[Plan]:
    """Plan to give each list its photos. Raise `NotAList` if the player has no room for them."""
    if not (photos and settings.PHOTOS):
        return
    try:
        holding.require_room_for_player(owner, photos)
    except Refused as error:
        raise NotAList(str(error)) from error
    new = photos.keys() - holding.photos_of(owner)
    yield Plan(None, sum(photos[photo_id].size for photo_id in new))
    for album in albums:
        yield Plan(None, 0, [partial(store_photos, album, photos, owner)])


def store_photos(album: ArchivedPhotos, photos: dict[str, PreparedPhoto], owner: Owner) -> None:
    """Give the player's own versions of a list the photos that they name, as far as they have room."""
    versions = holding.lists_with_his_photos(owner).filter(created=album.list).exclude(head=None)
    lock_rows(versions)
    for roster in versions.select_related("head"):
        held = holding.usable_in(roster)
        missing = sorted(named_by(roster).intersection(album.ids) - held)
        for photo_id in missing[: max(holding.MOST_IN_A_LIST - len(held), 0)]:
            photo_services.add_to_list(roster, photos[photo_id])
