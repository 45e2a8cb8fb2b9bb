"""The page on which a member, a row, a tile or a list is given a photo, or loses it.

Its script sends a file that the browser cannot draw with `preview`, and gets back a JPEG that is not stored.
"""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from builder import services as list_services
from builder.links.access import for_editors
from builder.links.header import header_for
from builder.models import Link, Roster
from builder.photos import services as photo_services
from builder.photos.processing import MAX_PHOTO_BYTES, WHOLE, Crop, NotAPhoto, Shape, draw_whole
from builder.reading import read
from builder.web import rate_limits
from builder.web.errors import problem
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import from_script, upload_refusal, uploaded
from builder.web.tags import anchor
from rules.common.text import times
from rules.edits import Refused, SetPhoto, split_ids
from rules.sheet import Sheet


@dataclass(frozen=True)
class Subject:
    """What the photo is for: some entries or, with none, the list itself."""

    entries: tuple[str, ...]
    title: str
    photo: str

    @property
    def shape(self) -> Shape:
        return Shape.PORTRAIT if self.entries else Shape.BANNER

    @property
    def place(self) -> str:
        """The id of the element that shows the photo in the editor."""
        return anchor(self.entries[0]) if self.entries else "banner"


def find_subject(sheet: Sheet, entries: str) -> Subject | None:
    """Return the banner, or those of the named entries that are still in the list. If none is, return None."""
    if not entries:
        return Subject((), sheet.heading.title, sheet.heading.banner)
    ids = set(split_ids(entries))
    found = [listing for listing in sheet.listings() if listing.id in ids]
    if not found:
        return None
    return Subject(tuple(listing.id for listing in found), times(len(found), found[0].title), found[0].photo)


def posted_crop(posted: QueryDict) -> Crop:
    """Read the crop that the script wrote. With no script there is none, and the middle is kept."""
    try:
        left, top, width, height = map(float, posted.get("crop", "").split())
    except ValueError:
        return WHOLE
    return Crop(left, top, width, height)


def posted_file(request: HttpRequest) -> bytes:
    if not request.FILES.get("file"):
        raise NotAPhoto(_("Choose a photo first."))
    return uploaded(request, MAX_PHOTO_BYTES)


def send_preview(raw: bytes) -> HttpResponse:
    rate_limits.PHOTOS.spend()
    with photo_services.DECODING.taken():
        return HttpResponse(draw_whole(raw), content_type="image/jpeg")


def name_photo(roster: Roster, subject: Subject, photo_id: str | None) -> None:
    """Write a photo in the list as it stands, since choosing one takes long enough for other changes to come first."""
    edit = SetPhoto(subject.entries, photo_id)
    # The photo that was there is erased, so Undo would have nothing to bring back.
    list_services.edit_latest(roster=roster, edit_of=lambda _document: edit, is_final=bool(subject.photo))


def change_photo(request: HttpRequest, roster: Roster, subject: Subject) -> None:
    """Store or remove the photo, as the form asks. Doing so twice changes nothing more."""
    if "remove" in request.POST:
        name_photo(roster, subject, None)
        return
    photo = photo_services.prepare_photo(posted_file(request), subject.shape, posted_crop(request.POST))
    with transaction.atomic():
        name_photo(roster, subject, photo_services.store_photo(roster, photo))


def ask_before_removing(request: HttpRequest, subject: Subject, picture: str) -> HttpResponse:
    question = _("Remove the photo of “%(name)s”?") if subject.entries else _("Remove the banner of “%(name)s”?")
    return ask_first(
        request,
        question=question % {"name": subject.title},
        picture=picture,
        consequence=_("This cannot be undone. A frozen link that shows it keeps it until you revoke that link."),
        action=_("Remove the photo"),
        back=request.get_full_path(),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def choose_photo(request: HttpRequest, link: Link) -> HttpResponse:
    editor = reverse("editor", args=[link.token])
    way_back = _("Back to the list"), editor
    if not settings.PHOTOS:
        return problem(request, 404, _("Not found"), _("This site takes no photos."), way_back)
    reading = read(link.roster.latest)
    subject = find_subject(reading.sheet, request.GET.get("entries", ""))
    if subject is None:
        return problem(request, 409, _("No longer here"), _("That is no longer in the list."), way_back)
    from_share_tab = request.GET.get("from") == "share"
    back = reverse("links", args=[link.token]) if from_share_tab else f"{editor}#{subject.place}"
    is_held = photo_services.held_by(link.roster, [subject.photo]).exists()
    present = reverse("photo", args=[link.token, subject.photo, "jpg"]) if is_held else ""
    refusal = ""
    if "remove" in request.POST and not is_confirmed(request):
        return ask_before_removing(request, subject, present)
    if request.method == "POST":
        try:
            if "preview" in request.POST:
                return send_preview(posted_file(request))
            change_photo(request, link.roster, subject)
            return HttpResponse(status=204) if from_script(request) else redirect(back)
        except Refused as error:
            refusal = str(error)
    context = {
        "token": link.token,
        "header": header_for(request, link, "list", reading),
        "subject": subject,
        "present": present,
        "back": back,
        "most_bytes": MAX_PHOTO_BYTES,
        "refusal": refusal,
    }
    status = upload_refusal(request, MAX_PHOTO_BYTES) if refusal else 200
    return render(request, "photos/choose.html", context, status=status)
