"""Template helpers, available in every template."""

import hashlib
import posixpath
import re
import secrets
import textwrap
from collections.abc import Hashable, Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.context import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from builder.web import owners
from builder.web.sections import section_link
from builder.web.sign_outs import sign_out_count
from rules.assist.choices import Outcome
from rules.common.caches import sized_cache
from rules.common.text import signed
from rules.findings import Tally
from rules.sheet import Remark

register = template.Library()
register.filter(signed)
register.filter(sign_out_count)
register.filter(owners.player_mark)
register.filter(owners.hidden_owner)
register.simple_tag(section_link, takes_context=True)
PLAIN_ID = re.compile(r"[A-Za-z0-9]+")
IMPORTED = re.compile(r'(?:from|import) "(\.[\w./]+)";')
JOINED = re.compile(r"(?=.*[-/]).{2,16}")
END_SPACE = re.compile(r"(?<![ \n]) *+\n[ \n]*+(?=</(?:p|td|th|h[1-3])>)")


@register.simple_tag
def asset(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


@cache
def imports_of(path: str) -> frozenset[str]:
    """Return the paths of all the modules that a script module needs."""
    source = (settings.STATICFILES_DIRS[0] / path).read_text("utf-8")
    direct = {posixpath.normpath(f"{path}/../{name}") for name in IMPORTED.findall(source)}
    return frozenset(direct.union(*map(imports_of, direct)))


@register.simple_tag
@cache
def module(path: str) -> str:
    """Load a script module. Naming what it imports lets the browser fetch them all in one round trip."""
    imported = ((asset(name),) for name in sorted(imports_of(path)))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', imported)
    return format_html('<script type="module" src="{}"></script>{}', asset(path), links)


@register.filter
def picture(name: str) -> str:
    """A silhouette or an emblem. It stands beside its word, so a screen reader passes over it."""
    return format_html('<i class="pic pic-{}"></i>', name) if name else ""


@register.simple_tag
def takes_photos() -> bool:
    """Whether the host lets players add photos."""
    return bool(settings.PHOTOS)


@register.simple_tag
def photo(folder: str, photo_id: str) -> str:
    """A photo, which covers the silhouette before it once it has loaded. A page that may show none has no folder.

    The folder is relative to the page, so that HTML which is cached or frozen holds no link's token.
    """
    if not (folder and photo_id):
        return ""
    return format_html('<img class="photo" src="{}{}.webp" alt="">', folder, photo_id)


@register.filter
def lacks_key(request: HttpRequest) -> bool:
    """Whether the player would lose everything with his cookie."""
    owner = None if owners.can_sign_out(request) else owners.owner_of(request)
    return owner is not None and owner.key is None


@register.simple_tag
def one_use_key() -> str:
    return secrets.token_urlsafe(12)


@register.filter
def anchor(entry_id: str) -> str:
    """The HTML id of a member or a tile, whose own id may hold any character."""
    return f"entry-{entry_id if PLAIN_ID.fullmatch(entry_id) else '_' + entry_id.encode().hex()}"


@register.simple_tag
def rule_link(slug: str, target: str, titles: Mapping[str, str]) -> str:
    """Return a link to a rule page. `target` is `page` or `page#anchor`. One that no longer exists is left out."""
    page, mark, fragment = target.partition("#")
    address = reverse("rule-page", args=[slug, page]) + mark + fragment
    return format_html('<a href="{}">{}</a>', address, titles[address]) if address in titles else ""


@register.filter
def about(remarks: tuple[Remark, ...], entry_id: str) -> tuple[Remark, ...]:
    return tuple(remark for remark in remarks if remark.member == entry_id)


@register.filter
def grade(remark: Remark) -> str:
    if remark.severity == "error":
        return _("Error")
    return _("Waived") if remark.severity == "waived" else _("Warning")


class Seal(NamedTuple):
    """The editor's short verdict: its CSS class, its word, and what it counts."""

    look: str
    word: str
    detail: str


@register.filter
def seal(tally: Tally) -> Seal:
    if count := tally.errors:
        return Seal(
            "illegal", _("Not legal"), ngettext("%(count)s error", "%(count)s errors", count) % {"count": count}
        )
    if count := tally.warnings:
        return Seal(
            "doubtful", _("Legal"), ngettext("%(count)s warning", "%(count)s warnings", count) % {"count": count}
        )
    return Seal("", _("Legal"), "")


@register.filter
def verdict_attribute(outcome: Outcome) -> str:
    """Write on a button the seal that the list gets once it is pressed, for the script to show at once."""
    if outcome is None:
        return ""
    return format_html('data-verdict="{}"', outcome if outcome == "unchanged" else "|".join(seal(outcome)))


@register.filter
def ago(when: datetime) -> str:
    """Say how long ago something was. It gives no hour, since the server does not know the reader's time zone."""
    if timezone.now() - when < timedelta(minutes=1):
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(when, depth=1)}


@register.filter
def minus(number: int) -> str:
    """Write a number with a real minus sign."""
    return str(number).replace("-", "−")


@register.filter
def boxes(count: int) -> str:
    """Tick boxes, in groups that a line can break between."""
    return " ".join(textwrap.wrap("□" * count, 8))


@register.filter
def circles(count: int) -> str:
    return " ".join(textwrap.wrap("○" * count, 5))


@register.filter
def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


@register.filter
def whole_words(name: str) -> str:
    """Keeps a line from breaking inside "T-34/76". A word too long for any piece may still break."""
    return format_html_join(
        " ",
        "{}",
        (
            (format_html('<span class="word">{}</span>', word) if JOINED.fullmatch(word) else word,)
            for word in name.split()
        ),
    )


@register.filter
def times(count: int) -> str:
    """What goes before the name of something that there are several of."""
    return unbroken(f"{count} × ") if count > 1 else ""


@register.filter(is_safe=True)
def without_end_spaces(html: str) -> str:
    """Remove the spaces at the ends of blocks.

    WeasyPrint counts the space at the end of a block, and wraps a line that would just fit without it.
    """
    return END_SPACE.sub("", html)


@sized_cache(8_000_000, lambda made, *_asked: 1000 + len(made[0]))
def render_cached(name: str, language: str, values: tuple[tuple[str, Hashable], ...]) -> tuple[SafeString, str]:
    """Render a template, and return its HTML with a digest of it."""
    html = mark_safe(render_to_string(name, dict(values)).strip())
    return html, hashlib.blake2b(html.encode(), digest_size=6).hexdigest()


@register.simple_tag
def memo(name: str, /, **values: Hashable) -> SafeString:
    """Like `include … only`, but rendered once for equal values."""
    return render_cached(name, get_language(), tuple(values.items()))[0]


def wrap_part(context: Context, element_id: str, html: str, digest: str, attributes: str = "") -> SafeString:
    """Wrap HTML in an element that a reply leaves empty when the page says that it shows it already.

    All is escaped by now.
    """
    digest = hashlib.blake2b(f"{element_id} {digest}".encode(), digest_size=6).hexdigest()
    if digest in (context.get("shown_parts") or ()):
        return SafeString(f'<div id="{element_id}" data-keep></div>')
    return SafeString(f'<div id="{element_id}" data-part="{digest}"{attributes}>{html}</div>')


@register.simple_tag(takes_context=True)
def part(context: Context, element_id: str, name: str, /, **values: Hashable) -> SafeString:
    """A `memo` that is sent only when it changes. Its id is a literal, or an `anchor`."""
    return wrap_part(context, element_id, *render_cached(name, get_language(), tuple(values.items())))


@register.simple_tag(takes_context=True)
def panel(context: Context, key: str, name: str, /, *, resting: bool = False, **values: Hashable) -> SafeString:
    """A `part` that `?open=<key>` opens. Until then it is held in a <template>, for the script to open at once.

    The `resting` one stands in when nothing is open, where the screen has room for it.
    """
    html, digest = render_cached(name, get_language(), tuple(values.items()))
    attributes = f' data-panel="{escape(key)}"{" data-resting" if resting else ""}'
    if context["opened"] == key or (resting and not context["opened"]):
        return wrap_part(context, f"panel-{anchor(key)}", html, digest, attributes)
    return wrap_part(context, f"panel-{anchor(key)}", f"<template>{html}</template>", f"{digest} held", attributes)


@register.simple_tag
def opens(key: str) -> SafeString:
    """The attributes of a button that opens a panel, or closes all. With no script, it also saves what is typed."""
    return format_html('form="edit" formaction="?then={}" data-open="{}"', quote(key, safe=""), key)


@register.simple_tag(takes_context=True)
def way_back(context: Context) -> str:
    """This page's address, as a query value, for the language switch. The answer to a form cannot be opened again."""
    request: HttpRequest = context["request"]
    if request.method == "POST" and "revision" not in context:
        return "/"
    query = request.GET.copy()
    query.pop("lang", None)
    return quote(f"{request.path}?{query.urlencode()}" if query else request.path)
