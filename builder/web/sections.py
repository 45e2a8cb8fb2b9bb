"""The sections that the masthead leads to, and which of them a page is in."""

from django.template.context import Context
from django.urls import reverse
from django.utils.html import format_html

# By the name of each section's own page, the words that its addresses begin with.
SECTIONS = {
    "home": ("", "l", "new", "bin", "import", "packs"),
    "games": ("games", "g", "follow", "tables", "battle", "scenario", "b", "join"),
    "club": ("club", "event", "e", "enter", "organise"),
    "rules": ("rules",),
    "account": ("account",),
}


def section_link(context: Context, name: str) -> str:
    """Return the attributes of a link to a section. It is marked as current on every page of that section."""
    address, path = reverse(name), context["request"].path
    if path.split("/")[1] not in SECTIONS[name]:
        return format_html('href="{}"', address)
    return format_html('href="{}" aria-current="{}"', address, "page" if path == address else "true")
