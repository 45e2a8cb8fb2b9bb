"""What a chat shows for the link to a battle's report."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from builder.campaigns.reports import Report
from builder.pictures.posters import MOST_ROWS, Poster, PosterRow
from builder.pictures.previews import Preview, page_preview, version_of
from rules.common.text import signed
from rules.play.campaigns import Survivor
from rules.sheet import Heading


def summary_of(report: Report) -> str:
    return " · ".join(f"{label} {figure}" for label, figure in report.figures.items())


def row_for(man: Survivor) -> PosterRow:
    experience = _("Experience %(points)s") % {"points": man.experience}
    return PosterRow(
        title=man.name,
        detail=", ".join([experience, *man.deeds]),
        figure=signed(man.gained) if man.gained else "",
        silhouette=man.picture,
    )


def report_poster(report: Report, head: Heading) -> Poster:
    """Return the poster of a report: the fallen first, then those who gained the most."""
    rows = [PosterRow(title=line, silhouette="person", leads=True) for line in report.fallen]
    rows += [row_for(man) for man in sorted(report.aftermath.survivors, key=lambda man: -man.gained)]
    if len(rows) > MOST_ROWS:
        count = len(rows) - MOST_ROWS + 1
        others = ngettext("and %(count)s other", "and %(count)s others", count) % {"count": count}
        rows[MOST_ROWS - 1 :] = [PosterRow(others)]
    *money, rating = (f"{label} {figure}" for label, figure in report.figures.items())
    return Poster(
        kicker=f"{report.title} · {head.title}",
        title=report.headline,
        emblem=head.emblem,
        rows=rows or [PosterRow(label, figure=figure) for label, figure in report.figures.items()],
        colour=head.colour,
        points=rating,
        stamp=_("House tables") if report.aftermath.on_house_tables else "",
        footer=" · ".join(money),
    )


def report_picture_path(token: str, report: Report, head: Heading) -> str:
    """Return the path of a report's picture in the active language. It changes with what the picture shows."""
    query = {"lang": get_language(), "v": version_of(report_poster(report, head))}
    return reverse("report-picture", args=[token, report.battle], query=query)


def report_preview(request: HttpRequest, token: str, report: Report, head: Heading) -> Preview:
    """Return the preview of a report's page, in the active language."""
    picture = report_picture_path(token, report, head)
    title = f"{head.title} · {report.title} · {report.headline}"
    return page_preview(request, title, " ".join([f"{summary_of(report)}.", *report.fallen]), picture)
