"""Downloading an archive, and loading one."""

import tempfile

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from builder import archive, links
from builder.archive.layout import MAX_ARCHIVE_BYTES, Outcome
from builder.archive.writing import write_archive
from builder.models import Roster
from builder.web import owners, rate_limits
from builder.web.downloads import download_file
from builder.web.errors import problem
from builder.web.requests import upload_refusal, uploaded, whole_number
from builder.web.work import Turns
from rules.document import NotAList

KINDS = ("lists", "games", "battles", "events", "packs", "belongings")
BUSY = gettext_lazy("Muster is busy with other archives.")
WRITING_ARCHIVES = Turns(places=4, each=3, patience=60, cause=BUSY)
LOADING_ARCHIVES = Turns(places=3, each=2, patience=60, cause=BUSY)


@require_safe
@never_cache
def download_archive(request: HttpRequest) -> HttpResponseBase:
    owner = owners.meant_owner(request)
    if owner is None:
        text = _("You are not signed in, or your session has ended. Sign in, then try again.")
        sign_in = (_("Sign in"), f"{reverse('login')}?next={reverse('account')}")
        return problem(request, 403, _("Nothing to download"), text, sign_in)
    rate_limits.DOWNLOADS.spend()
    rosters = Roster.objects.filter(pk__in=links.editable_by(request).values("roster")).order_by("pk")
    with WRITING_ARCHIVES.taken():
        # The system's temporary folder may be memory. The response closes the file.
        file = tempfile.TemporaryFile(dir=settings.DATA_DIR if settings.DATA_DIR.is_dir() else None)  # noqa: SIM115
        write_archive(file, owner, rosters.select_related("head").iterator(10))
    return download_file(file, "application/zip", f"muster-{timezone.now():%Y-%m-%d}.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def load_archive(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        counts = {
            outcome.value: {kind: whole_number(request.GET.get(f"{kind}-{outcome}", "")) for kind in KINDS}
            for outcome in Outcome
        }
        report = {outcome: kinds for outcome, kinds in counts.items() if any(kinds.values())}
        return render(request, "archive/load.html", {"report": report})
    rate_limits.IMPORTS.spend()
    try:
        with LOADING_ARCHIVES.taken():
            unpacked = archive.unpack(uploaded(request, MAX_ARCHIVE_BYTES))
            report_of_load = archive.load_and_report(archive=unpacked, owner=owners.owner_for_writing(request))
    except NotAList as error:
        status = upload_refusal(request, MAX_ARCHIVE_BYTES)
        return render(request, "archive/load.html", {"refusal": str(error)}, status=status)
    query = {f"{kind}-{outcome}": count for (kind, outcome), count in report_of_load.items()}
    return redirect(reverse("load-archive", query={"loaded": 1, **query}))
