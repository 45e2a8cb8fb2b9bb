"""The HTTP API. It reads no cookie, so it needs no CSRF token."""

import re
from itertools import islice
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

from builder import links
from builder import services as list_services
from builder.api import events, schemas
from builder.editor import services as editor_services
from builder.events import services as event_services
from builder.exports.pages import document_to_export
from builder.importing import MAX_UPLOAD, too_large, understand
from builder.models import Link, Roster
from builder.reading import Reading, shown
from builder.web import rate_limits
from rules import store
from rules.assist.completion import Impossible
from rules.document import MAX_BYTES, Document, NotAList, at
from rules.games import read_list, unknown
from rules.sizes import require_within_limits


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """A list's schema is slow to make, so it is made when it is asked for, and not at every start."""
        description = super().get_openapi_schema(**options)
        description["components"]["schemas"]["List"] = {"oneOf": schemas.list_schemas()}
        return description


api = Api(
    title="Muster",
    version="1",
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None}),
    description="Check, save and share lists. An illegal list is not a bad request. `GET /healthz` tests the database.",
)
api.add_router("/events", events.router)
LIST_BODY = schemas.list_body()
UNREADABLE = {400: schemas.Problem, 413: schemas.Problem}
REFUSED = {**UNREADABLE, 429: schemas.Problem, 503: schemas.Problem}
MAX_FIXES_BYTES = 6 * MAX_BYTES
REVISION_TAG = re.compile(r'(?:W/)?"?([0-9]{1,9})"?')


class EditToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


def refusal(status: int, message: object) -> HttpResponse:
    return JsonResponse({"error": str(message)}, status=status)


@api.exception_handler(NotAList)
def unreadable(request: HttpRequest, error: Exception) -> HttpResponse:
    return refusal(400, error)


@api.exception_handler(ValidationError)
def bad_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return refusal(400, at(str(error.errors[0]["loc"][-1]), _("this value is not valid.")))


@api.exception_handler(HttpError)
def refused(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refusal(error.status_code, error)


@api.exception_handler(event_services.Refused)
def not_now(request: HttpRequest, error: Exception) -> HttpResponse:
    return refusal(409, error)


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Exception) -> HttpResponse:
    return refusal(404, _("There is no list with this id."))


@api.exception_handler(AuthenticationError)
def anonymous(request: HttpRequest, error: Exception) -> HttpResponse:
    if request.path.startswith("/api/v1/events"):
        response = refusal(401, _("Send the event’s token as “Authorization: Bearer <token>”."))
    else:
        response = refusal(401, _("Send the list’s edit token as “Authorization: Bearer <edit_token>”."))
    response["WWW-Authenticate"] = "Bearer"
    return response


def read_body(request: HttpRequest) -> Document:
    try:
        fits = len(request.body) <= MAX_BYTES
    except RequestDataTooBig:
        fits = False
    if not fits:
        raise HttpError(413, _("The list is too large: the limit is 1 MB."))
    return read_list(request.body, catalogue_of=store.current)


def posted_list(request: HttpRequest) -> Document:
    document = read_body(request)
    require_within_limits(document)
    return document


def roster_edited_by(request: HttpRequest) -> Roster | None:
    """Return the list whose edit token the request bears, if any."""
    try:
        return links.find(EditToken()(request) or "", Link.Kind.EDIT).roster
    except Http404:
        return None


@api.post("/check", response={200: schemas.Result, **UNREADABLE}, openapi_extra=LIST_BODY, summary="Check a list")
def check(request: HttpRequest) -> HttpResponse:
    return JsonResponse(Reading(posted_list(request)).result.as_json())


@api.post("/fixes", response={200: schemas.Fixes, **REFUSED}, openapi_extra=LIST_BODY, summary="Mend a list")
def fixes(request: HttpRequest) -> HttpResponse:
    rate_limits.ADVICE.spend()
    reading = Reading(posted_list(request))
    game, document, catalogue = reading.game, reading.document, reading.catalogue
    found = game.fixes(document, catalogue, game.check(document, catalogue))
    offers = (
        {"code": finding.code, "member": finding.member, "label": fix.label, "list": fix.document.as_json()}
        for finding, some in found
        for fix in some
    )
    # Each fix holds a whole list.
    return JsonResponse({"fixes": list(islice(offers, MAX_FIXES_BYTES // len(request.body)))})


@api.post(
    "/complete",
    response={200: schemas.Completed, 422: schemas.Problem, **REFUSED},
    openapi_extra=LIST_BODY,
    summary="Complete a list to its budget",
)
def complete(request: HttpRequest, seed: int = 0, leaning: str = "balanced") -> HttpResponse:
    rate_limits.ADVICE.spend()
    reading = Reading(posted_list(request))
    if leaning not in reading.game.leanings:
        raise unknown("leaning", leaning, list(reading.game.leanings))
    try:
        return JsonResponse({"list": editor_services.complete_list(reading, seed, leaning).document.as_json()})
    except Impossible as error:
        raise HttpError(422, str(error)) from error


@api.post(
    "/import",
    response={200: schemas.Understood, **REFUSED},
    openapi_extra=schemas.file_body(),
    summary="Read a list from text, CSV, JSON or a Muster PDF, without saving it",
)
def import_file(request: HttpRequest) -> HttpResponse:
    rate_limits.IMPORTS.spend()
    # Read as a stream: a PDF may be larger than Django lets a body be.
    upload = next(iter(request.FILES.values()), None) if request.content_type == "multipart/form-data" else request
    raw = upload.read(MAX_UPLOAD + 1) if upload and not isinstance(upload, list) else b""
    try:
        imported = understand(raw)
    except NotAList as error:
        return refusal(413 if too_large(raw) else 400, error)
    return JsonResponse({"list": imported.document.as_json(), "notes": imported.notes})


@api.get("/schema.json", url_name="schema", summary="The JSON Schema of a list")
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(schemas.json_schema(), json_dumps_params={"indent": 2})


@api.post("/lists", response={201: schemas.Saved, **REFUSED}, openapi_extra=LIST_BODY, summary="Save a list")
def save(request: HttpRequest) -> HttpResponse:
    link = list_services.create(document=posted_list(request), owner=None)
    secret = links.usable(Link.Kind.EDIT).get(roster=link.roster_id).token
    saved = {
        "id": link.token,
        "revision": link.roster.latest.number,
        "edit_token": secret,
        "share_url": links.absolute(request, "share", link.token),
        "edit_url": links.absolute(request, "edit-link", secret),
        "pdf_url": links.absolute(request, "pdf", link.token),
    }
    return JsonResponse(saved, status=201)


@api.get(
    "/lists/{id}",
    response={200: schemas.Stored, 404: schemas.Problem, 409: schemas.Problem},
    openapi_extra={"security": [{}, {"EditToken": []}]},
    summary="Read a saved list",
    description="Its miniatures or boxes, and their shortages, are given only with its edit token.",
)
def fetch(request: HttpRequest, id: str) -> HttpResponse:
    link = links.find_readable(id)
    revision = link.shows
    try:
        reading = shown(link, to_editor=roster_edited_by(request) == link.roster)
    except NotAList as error:
        raise HttpError(409, f"{_('This list is damaged')} ({error})") from error
    stored = {
        "revision": revision.number,
        "list": document_to_export(link, reading).as_json(),
        "result": reading.result.as_json(),
    }
    return JsonResponse(stored, headers={"ETag": f'"{revision.number}"', "Vary": "Authorization"})


IF_MATCH = {"name": "If-Match", "in": "header", "required": True, "schema": {"type": "string"}, "example": '"1"'}


@api.put(
    "/lists/{id}",
    auth=EditToken(),
    response={200: schemas.Replaced, **REFUSED, **dict.fromkeys((401, 403, 412, 428), schemas.Problem)},
    openapi_extra={**LIST_BODY, "parameters": [IF_MATCH]},
    summary="Replace a saved list",
    description="If `collection` or `boxes` is left out, the list keeps its own. Send null to forget it.",
)
def replace(request: HttpRequest, id: str) -> HttpResponse:
    roster = roster_edited_by(request)
    if roster is None or not id.isalnum() or not roster.links.filter(kind=Link.Kind.LIVE, token=id).exists():
        raise HttpError(403, _("This is not the list’s edit token."))
    tag = REVISION_TAG.fullmatch(request.headers.get("If-Match", "").strip())
    if tag is None:
        status = 412 if "If-Match" in request.headers else 428
        raise HttpError(status, _("If-Match must hold the revision that you last read, in quotes."))
    try:
        revision = list_services.replace(roster=roster, document=read_body(request), base=int(tag[1]))
    except list_services.Stale as error:
        raise HttpError(412, _("The list has changed since that revision. Read it again.")) from error
    return JsonResponse({"revision": revision.number}, headers={"ETag": f'"{revision.number}"'})
