"""Taking a photo in, and handing out those that a list holds.

A page shows `/l/<token>/photos/<id>.webp`, and `.jpg` is the large one. The routes are `photo`, `game-photo` and
`followed-photo`, and each takes a token, an id and `webp` or `jpg`.
"""

from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from builder.models import Photo, PhotoHold, Play, Roster
from builder.photos.processing import (
    MAX_PHOTO_BYTES,
    WHOLE,
    Crop,
    NotAPhoto,
    PreparedPhoto,
    Shape,
    is_as_stored,
    process,
)
from builder.play.services import document_of
from builder.services import lock_roster
from builder.services import photos as holding
from builder.web import rate_limits
from builder.web.work import Turns

__all__ = [
    "MAX_PHOTO_BYTES",
    "Crop",
    "NotAPhoto",
    "PreparedPhoto",
    "Shape",
    "add_to_list",
    "held_by",
    "is_as_stored",
    "large_photos",
    "prepare_photo",
    "shown_in_game",
    "store_photo",
]

# The largest photo takes some hundreds of megabytes to decode.
DECODING = Turns(places=4, each=4, patience=20, cause=gettext_lazy("Muster is busy with other photos."))


def prepare_photo(raw: bytes, shape: Shape, crop: Crop | None = None) -> PreparedPhoto:
    """Make an upload ready to store. Call it outside any transaction. Raises `NotAPhoto` or `OverLimit`."""
    if not settings.PHOTOS:
        raise NotAPhoto(_("This site takes no photos."))
    rate_limits.PHOTOS.spend()
    with DECODING.taken():
        return process(raw, shape, crop or WHOLE)


@transaction.atomic
def store_photo(roster: Roster, photo: PreparedPhoto) -> str:
    """Let a list hold a photo, and return its id. Raises `Refused` if there is no room, or `OverLimit`.

    Make the edit that names the photo in the same transaction, since a list lets go of those that it does not name.
    """
    roster = lock_roster(roster)
    if photo.id not in holding.usable_in(roster):
        rate_limits.BYTES.spend(photo.size)
        holding.require_room_in_list(roster)
        if roster.owner:
            holding.require_room_for_player(roster.owner, [photo.id])
        add_to_list(roster, photo)
    return photo.id


def add_to_list(roster: Roster, photo: PreparedPhoto) -> None:
    """Let a locked list hold a photo, which is stored unless it is there already. No limit is checked."""
    files = {"small": photo.small, "large": photo.large}
    # The lock keeps its last holder from erasing it meanwhile.
    Photo.objects.select_for_update(no_key=True).only("id").get_or_create(id=photo.id, defaults=files)
    PhotoHold.objects.create(roster=roster, photo_id=photo.id)


def held_by(roster: Roster, ids: Iterable[str]) -> QuerySet[Photo]:
    """Return those of these photos that a list holds, or none if the host has turned photos off."""
    if not settings.PHOTOS:
        return Photo.objects.none()
    return Photo.objects.filter(id__in=list(ids), holds__roster=roster)


def large_photos(roster: Roster, ids: Iterable[str]) -> dict[str, bytes]:
    """Return by id the JPEG of each of these photos that a list holds. `Document.photos` gives the ids."""
    return {photo_id: bytes(large) for photo_id, large in held_by(roster, ids).values_list("id", "large")}


def shown_in_game(play: Play) -> QuerySet[Photo]:
    """Return the photos that a game's list names, and that its player has not removed since."""
    if not settings.PHOTOS or play.catalogue_id is None:
        return Photo.objects.none()
    named = document_of(play).photos
    if play.roster:
        return held_by(play.roster, named)
    # A game on two phones has a copy of the list that was handed in, and no tie to it.
    standing = holding.lists_with_his_photos(play.owner).filter(deleted=None)
    holds = PhotoHold.objects.filter(photo__in=named, roster__in=standing)
    return Photo.objects.filter(id__in=holds.values("photo"))
