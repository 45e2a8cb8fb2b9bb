"""Imports, and the routes whose cost no stored list decides."""

import io
import zlib

import pypdf

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.lists import playing
from tests.benchmarks.bounds.measuring import Player, done, went_to
from tests.benchmarks.imports import files
from tests.lists import kampfgruppe

PASSWORD = "a long wait on the Volga"
PAGES = (
    *("/robots.txt", "/healthz", "/worker.js", "/manifest.webmanifest", "/offline/", "/tables/", "/tables/rally/"),
    *("/api/v1/openapi.json", "/api/v1/docs", "/api/v1/schema.json", "/rules/", "/rules/stalingrad/ussr/"),
    *("/rules/search/?q=" + "e+a+" * 500, "/rules/warband/aid/play-aid.pdf", "/rules/warband/aid/print/"),
    *("/tables/missions/cards.pdf", "/tables/missions/print/", "/account/forgotten/sent/", "/account/reset/x/y/"),
)


def swollen_pdf():
    """A small file whose attachment unpacks to a gigabyte."""
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    packer = zlib.compressobj()
    writer.add_blank_page(100, 100)
    stream = writer.add_attachment("list.json", b"").pdf_object["/EF"]["/F"]
    stream.set_data(b"".join(packer.compress(bytes(10**6)) for _ in range(1000)) + packer.flush())
    stream[pypdf.generic.NameObject("/Filter")] = pypdf.generic.NameObject("/FlateDecode")
    writer.write(file)
    return file.getvalue()


def imports(address):
    player = Player(address)
    # An open editor keeps a PDF worker ready.
    done(player.gets(f"/l/{player.owns(kampfgruppe())}/edit/"))
    for name, content in ({"a swollen PDF": swollen_pdf()} | files()).items():
        yield player.uploads("/import/", content, 200, 400, 413).named(name)


def signing_up(player):
    return player.posts("/account/sign-up/", {"username": "marcel", "password1": PASSWORD, "password2": PASSWORD})


def fixed_pages(address):
    player = Player(address)
    for page in PAGES:
        yield player.gets(page)
    for page in ("/api/v1/", "/language/fr/", "/account/forgotten/"):
        yield player.gets(page, 302, 404)
    band = f"{address}/l/{player.owns(heavy.campaigner())}/"
    seats = {"players": 4, "draw": 3} | {f"link-{seat}": band for seat in range(1, 5)}
    yield player.posts("/tables/missions/", seats, 302, 422)
    band = f"{address}/l/{player.owns(heavy.laden_band(gear=1))}/"
    seats |= {f"link-{seat}": band for seat in range(1, 5)}
    follow = yield from playing(player, went_to((yield player.posts("/tables/missions/", seats))))
    yield player.gets(f"{follow}sheet.pdf")
    yield player.gets(f"{follow}print/")
    yield signing_up(player)
    changed = {"old_password": PASSWORD, "new_password1": f"{PASSWORD}!", "new_password2": f"{PASSWORD}!"}
    yield player.posts("/account/password/", changed)
    yield player.posts("/account/sign-out/")
    yield player.posts("/account/sign-in/", {"username": "marcel", "password": "x" * 10**6}, 200)
