"""A list's picture, which is also its link's preview."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from builder.links.access import handles_damage
from builder.models import Link
from builder.photos import services as photo_services
from builder.pictures.posters import MOST_ROWS, Poster, PosterRow, embedded
from builder.pictures.previews import picture_path, preview_language, version_of
from builder.pictures.responses import picture_response
from builder.reading import recently_read, shown
from rules.sheet import Highlight


def list_picture_path(link: Link) -> str:
    """Return the path of a link's picture, in the active language. A frozen link's never changes."""
    if link.kind == Link.Kind.FROZEN:
        return picture_path("picture", link.token)
    return picture_path("picture", link.token, version_of((link.shows.number, link.shows.created)))


def row_for(highlight: Highlight, photos: dict[str, str]) -> PosterRow:
    return PosterRow(
        title=highlight.title,
        detail=", ".join(highlight.details),
        figure=str(highlight.cost),
        silhouette=highlight.picture,
        photo=photos.get(highlight.photo, ""),
        count=highlight.count,
        leads=highlight.leads,
    )


def row_for_the_rest(rest: list[Highlight]) -> PosterRow:
    """Sum up the men or tiles that find no room, so that the rows still add up."""
    count = sum(highlight.count for highlight in rest)
    title = ngettext("and %(count)s other", "and %(count)s others", count) % {"count": count}
    return PosterRow(title, figure=str(sum(highlight.cost for highlight in rest)))


def list_poster(link: Link) -> Poster:
    """Return the poster of the list as anyone may see it."""
    sheet = shown(link).sheet
    head, highlights = sheet.heading, sheet.highlights()
    room = MOST_ROWS if len(highlights) <= MOST_ROWS else MOST_ROWS - 1
    wanted = photo_services.held_by(link.roster, [head.banner, *(highlight.photo for highlight in highlights[:room])])
    photos = {photo_id: embedded(bytes(small)) for photo_id, small in wanted.values_list("id", "small")}
    rows = [row_for(highlight, photos) for highlight in highlights[:room]]
    if rest := highlights[room:]:
        rows.append(row_for_the_rest(rest))
    return Poster(
        kicker=" · ".join([head.faction, *head.facts[:1]]),
        title=head.headline,
        emblem=head.emblem,
        rows=rows,
        colour=head.colour,
        points=head.points,
        stamp=head.verdict,
        illegal=not head.legal,
        footer=sheet.composition.partition(" · ")[0],
        banner=photos.get(head.banner, ""),
    )


def photos_shown(link: Link) -> list[str]:
    """Return the ids of the photos that a link names and that its list still holds."""
    named = recently_read(link.shows.document).photos
    return sorted(photo_services.held_by(link.roster, named).values_list("id", flat=True)) if named else []


@require_safe
@handles_damage
def picture(request: HttpRequest, link: Link) -> HttpResponse:
    photos = photos_shown(link)
    content = link.shows.document, link.shows.catalogue_id, link.catalogue_id, photos

    def still_exists() -> bool:
        return Link.objects.filter(pk=link.pk, revoked=False).exists() and photos_shown(link) == photos

    with translation.override(preview_language(request, link.roster.language)):
        return picture_response(link.token, content, lambda: list_poster(link), still_exists)
