"""What a chat shows for an event and for its invitation: its format, and nothing of any list or player."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder.events.access import for_anyone
from builder.events.formats import Format
from builder.models import Event
from builder.pictures.posters import Poster, PosterRow
from builder.pictures.previews import Preview, page_preview, picture_path, preview_language, version_of
from builder.pictures.responses import picture_response


def shown_of(event: Event) -> object:
    """Return all that an event's picture depends on and that can change. Its format never does."""
    return event.name, event.pairing, event.date, event.place


def date_of(event: Event) -> str:
    return date_format(event.date) if event.date else ""


def points_of(event: Event) -> str:
    return "" if event.budget is None else _("%(cost)s pts") % {"cost": event.budget}


def event_preview(request: HttpRequest, event: Event, *, inviting: bool = False) -> Preview:
    with translation.override(preview_language(request, event.language)):
        title = _("Invitation: %(name)s") % {"name": event.name} if inviting else event.name
        facts = [
            date_of(event),
            event.place,
            str(Format(event).game.name),
            points_of(event),
            event.get_pairing_display(),
        ]
        path = picture_path("event-picture", event.token, version_of(shown_of(event)))
        return page_preview(request, title, " · ".join(filter(None, facts)), path)


def event_poster(event: Event) -> Poster:
    terms = Format(event)
    rows = [
        PosterRow(str(terms.game.name), silhouette="treasure-map"),
        PosterRow(event.get_pairing_display(), silhouette="medal"),
    ]
    if event.date or event.place:
        title, detail = (date_of(event), event.place) if event.date else (event.place, "")
        rows.insert(0, PosterRow(title, detail, silhouette="binoculars"))
    if options := terms.options:
        rows.append(PosterRow(_("Options"), ", ".join(options), silhouette="knapsack"))
    if house_rules := [*terms.house_rules, *terms.packs]:
        rows.append(PosterRow(_("House rules"), ", ".join(house_rules), silhouette="ammo-box"))
    return Poster(kicker=_("Event"), title=event.name, emblem="star-medal", rows=rows, points=points_of(event))


@require_safe
@for_anyone
def picture(request: HttpRequest, event: Event) -> HttpResponse:
    standing = Event.objects.filter(pk=event.pk)
    with translation.override(preview_language(request, event.language)):
        return picture_response(event.token, shown_of(event), lambda: event_poster(event), standing.exists)
