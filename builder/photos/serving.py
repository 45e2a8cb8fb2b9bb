"""A photo is served under the address of what shows it, so it is seen by the same people and for as long."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from builder import links
from builder.models import Photo
from builder.photos.services import held_by, shown_in_game
from builder.play import services as games
from builder.reading import read_if_sound

# By the end of the address, the column and the type.
FILES = {"webp": ("small", "image/webp"), "jpg": ("large", "image/jpeg")}


def send(request: HttpRequest, shown: QuerySet[Photo], photo_id: str, ending: str) -> HttpResponse:
    """Send one of these photos. A browser that has it asks again each time, and is told only that it still stands."""
    if ending not in FILES:
        raise Http404
    column, content_type = FILES[ending]
    content = shown.filter(id=photo_id).values_list(column, flat=True).first()
    if content is None:
        raise Http404
    response = HttpResponse(bytes(content), content_type=content_type, headers={"ETag": f'"{photo_id}"'})
    return get_conditional_response(request, etag=response["ETag"], response=response) or response


@require_safe
def list_photo(request: HttpRequest, token: str, photo_id: str, ending: str) -> HttpResponse:
    link = links.find_readable(token)
    document = read_if_sound(link.shows)
    return send(request, held_by(link.roster, document.photos if document else ()), photo_id, ending)


@require_safe
def game_photo(request: HttpRequest, token: str, photo_id: str, ending: str) -> HttpResponse:
    return send(request, shown_in_game(games.find_playable(request, token)), photo_id, ending)


@require_safe
def followed_photo(request: HttpRequest, token: str, photo_id: str, ending: str) -> HttpResponse:
    return send(request, shown_in_game(games.find(follow_token=token)), photo_id, ending)
