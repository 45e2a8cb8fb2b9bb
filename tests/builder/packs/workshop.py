"""Writing packs through their forms."""

from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import OwnPack
from builder.packs.services import pack_of
from tests.player import soup


def new_pack(player, game):
    return player.post("/packs/", {"game": game}).url


def form_fields(response):
    """What a browser would send."""
    fields = {}
    for control in soup(response).select("main form [name]:not(button)"):
        if control.name == "select":
            fields[control["name"]] = (control.select_one("[selected]") or control.option)["value"]
        elif control.get("type") != "checkbox":
            fields[control["name"]] = control.text if control.name == "textarea" else control.get("value", "")
        elif control.has_attr("checked"):
            fields.setdefault(control["name"], []).append(control.get("value", "on"))
    return fields


def send(player, address, page, **changes):
    return player.post(address + soup(page).select_one("main form")["action"], form_fields(page) | changes)


def write(player, pack, section, row_id="", **changes):
    address = f"{pack}rows/{section}/"
    return send(player, address, player.get(address, {"id": row_id}), **changes)


def correct(player, token, section, row_id, **changes):
    address = f"/l/{token}/packs/rows/{section}/"
    return send(player, address, player.get(address, {"id": row_id, "open": "t1"}), **changes)


def upload(player, file):
    return player.post("/packs/", {"file": SimpleUploadedFile("p.json", file)})


def answer(player, page, choice, **fields):
    return send(player, "", page, choice=choice, **fields)


def remove(player, pack, key):
    return player.post(f"{pack}rows/{key[0]}/?id={key[1]}", {"remove": ""})


def with_pack(content):
    return content | {"packs": [pack_of(OwnPack.objects.last()).as_json()]}


def rows(player, pack, section):
    return {row.pop("id"): row for row in player.get(f"{pack}pack.json").json()["pack"].get(section, [])}
