"""A player with a browser that runs no script."""

import base64
import json
import secrets

import pypdfium2
from bs4 import BeautifulSoup
from django.apps import apps


def soup(response):
    return BeautifulSoup(response.content, "lxml", from_encoding="utf-8")


def words(response):
    return " ".join(soup(response).get_text(" ").split())


def pdf_pages(content):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(content)]


class Player:
    def __init__(self, client):
        self.client, self.get, self.post = client, client.get, client.post

    def send(self, path, content, method="post", **headers):
        body = content if isinstance(content, bytes | str) else json.dumps(content)
        return getattr(self.client, method)(f"/api/v1/{path}", body, "application/json", headers=headers)

    def save(self, content):
        response = self.send("lists", content)
        assert response.status_code == 201, response.content
        return response.json()

    def own(self, content):
        """Saves a list, opens its edit link, and returns its token."""
        saved = self.save(content)
        self.get(saved["edit_url"])
        return saved["id"]

    def import_export(self, content):
        """Saves a list from its JSON file, which may be as large as earlier releases allowed. Returns its token."""
        previewed = base64.urlsafe_b64encode(json.dumps(content).encode()).decode()
        return self.post("/import/", {"list": previewed, "mine": "on"}).url.split("/")[2]

    def stored(self, token):
        """The list as its editors get it from the API."""
        # Not imported: benchmarks use this module without setting Django up.
        links = apps.get_model("builder", "Link").objects
        secret = links.filter(roster__links__token=token, kind="edit", revoked=False).first()
        headers = {"Authorization": f"Bearer {secret.token}"} if secret else {}
        return self.get(f"/api/v1/lists/{token}", headers=headers).json()

    def edit_link(self, token):
        return soup(self.get(f"/l/{token}/links/secret/")).select_one("#secret-url")["value"]

    def edit(self, token, op="", *, base=None, key=None, fields=(), **headers):
        base = self.stored(token)["revision"] if base is None else base
        form = {"op": str(op), "base": base, "key": key or secrets.token_hex(8), **dict(fields)}
        return self.post(f"/l/{token}/edit/", form, headers={"X-Script": "true", **headers})

    def editor(self, token, opened=""):
        return soup(self.get(f"/l/{token}/edit/", {"open": opened}))

    def pdf(self, token, **query):
        response = self.get(f"/l/{token}/roster.pdf", query)
        assert response.status_code == 200, response.content
        return response.content

    def invitation(self, page):
        """The invitation to a battle, asked for from one of its pages."""
        return soup(self.get(soup(self.get(page)).select_one("#invite")["href"])).select_one("#secret-url")["value"]

    def key(self):
        return soup(self.get("/account/key/")).select_one("#key-code")["value"]
