"""Every route in the URLconf, and forms as a browser reads and sends them."""

from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import urldefrag, urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from django.urls import URLResolver, get_resolver

from tests.player import Player, soup

# Stands for no method in particular, so that a view answers with those that it takes.
PROBE = "TRACE"


def routes(patterns=None):
    """The pages' routes. The API has no forms, and Schemathesis walks it."""
    for route in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(route, URLResolver):
            yield route
        elif route.namespace != "api":
            yield from routes(route.url_patterns)


def takes_posts(route):
    if kind := getattr(route.callback, "view_class", None):
        return hasattr(kind, "post")
    answer = route.callback(RequestFactory().generic(PROBE, "/"), **dict.fromkeys(route.pattern.converters, "0"))
    return answer.status_code != 405 or "POST" in answer["Allow"]


def browser():
    return Player(Client())


@dataclass
class Form:
    """Filled in, with the cookies that the browser had when its button was pressed."""

    action: str
    fields: dict
    cookies: object
    files: dict = field(default_factory=dict)

    def send(self, cookies=None, follow=False, **headers):
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(cookies or self.cookies)
        files = {name: SimpleUploadedFile("file", content) for name, content in self.files.items()}
        return client.post(self.action, self.fields | files, follow=follow, headers=headers)


def value_of(control):
    if control.name == "select":
        return (control.select_one("[selected]") or control.option).get("value", "")
    if control.name == "textarea":
        # A browser drops the line break that follows the tag.
        return control.text.removeprefix("\n")
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") else None
    return None if control.get("type") == "file" else control.get("value", "")


def press(player, page, button, typed=(), **files):
    """The form of the first `button` on a page, which is an address or a response."""
    response = player.get(page, follow=True) if isinstance(page, str) else page
    html, fields = soup(response), {}
    pressed = html.select_one(button)
    assert pressed, f"no {button} on {page}"

    def form_of(control):
        return html.find(id=control["form"]) if control.has_attr("form") else control.find_parent("form")

    form = form_of(pressed)
    for control in html.select("input[name], select[name], textarea[name], button[name]"):
        if form_of(control) is form and not control.find_parent("template"):
            # A box that is not ticked sends nothing, but the fuzz needs its name.
            values = fields.setdefault(control["name"], [])
            if control.name != "button" and value_of(control) is not None:
                values.append(value_of(control))
    if pressed.has_attr("name"):
        fields[pressed["name"]] = pressed.get("value", "")
    action = urljoin(response.wsgi_request.get_full_path(), pressed.get("formaction") or form.get("action", ""))
    return Form(urldefrag(action).url, fields | dict(typed), deepcopy(player.client.cookies), files)
