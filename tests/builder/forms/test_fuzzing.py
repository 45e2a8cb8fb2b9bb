"""Whatever a form, an edit, a query or a path holds, the answer is never a server error."""

import dataclasses
import random
import re
from contextlib import contextmanager
from urllib.parse import quote, urlencode

import pytest
from django.db import transaction
from django.test.client import encode_multipart

from builder.models import Battle, Play, Roster, Seat
from rules.games import GAMES
from tests.armies import alliance, army
from tests.builder.forms import cases
from tests.builder.forms.cases import CASES
from tests.builder.forms.walk import routes
from tests.campaigns import maquis
from tests.clients import Editor
from tests.events import Evening
from tests.seeds import SEED
from tests.serving import ROOT

pytestmark = [pytest.mark.seeded, pytest.mark.postgres]
ODD = [
    *("", " ", "\0", "a\0b", "%00", "\\ud800", '"\\ud800"', "%ED%A0%80", "\ufffe", "\r\n", "\u202e", "💥", "İß"),
    *("0", "1", "-1", "201", "2147483648", "9" * 30, "9" * 5000, "²", "٣", "1.5", "1e9", "NaN", "on"),
    *("x" * 65, "é" * 101, "x" * 6000, "<b>", "%s{0}", "a:b", "a/b", "../", "//[", "http://[", "{}", "[]", "null"),
]
# Every name that a view looks up in a query.
QUERY_NAMES = sorted(
    {
        name
        for path in (ROOT / "builder").rglob("*.py")
        for name in re.findall(r'(?:GET|query)(?:\.get\(|\[)"(\w+)"', path.read_text(encoding="utf-8"))
    }
    | {"lang", "name", "faction", "preview", "points", "paper", "layout"}
)
ROUNDS = 10


@pytest.fixture
def dice(request):
    return random.Random(f"{SEED}{request.node.name}")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def spoiled(dice, content):
    at = dice.randrange(len(content))
    return content[:at] + dice.choice(ODD).encode() + content[at + dice.choice((0, 1, len(content))) :]


def mutated(dice, form):
    fields, files, action = dict(form.fields), dict(form.files), form.action
    names = [name for name in fields if name != "csrfmiddlewaretoken"] or ["key"]
    for name in dice.choices(names, k=dice.choice((1, 1, 2, 1 + len(names) // 3))):
        if dice.random() < 0.15:
            fields.pop(name, None)
        else:
            fields[name] = dice.choices(ODD, k=dice.choice((1, 1, 1, 2)))
    if dice.random() < 0.2:
        fields[dice.choice(ODD).strip()[:99] or "file"] = dice.choice(ODD)
    if dice.random() < 0.3:
        action += ("&" if "?" in action else "?") + urlencode({dice.choice(QUERY_NAMES): dice.choice(ODD)})
    files = {name: spoiled(dice, content) for name, content in files.items() if dice.random() < 0.9}
    return dataclasses.replace(form, action=action, fields=fields, files=files)


@pytest.mark.sampled(20)
@pytest.mark.parametrize("name", CASES)
def test_forms(player, dice, name):
    form = CASES[name](player)
    for _ in range(ROUNDS):
        odd = mutated(dice, form)
        with undone():
            answer = odd.send()
            assert answer.status_code < 500, odd
            # What was stored must be readable too.
            if answer.status_code == 302:
                assert answer.client.get(answer.url).status_code < 500, odd


@pytest.mark.parametrize(
    "content",
    [maquis(), army("ussr", "ru-volga ru-hmg-group"), alliance("ru-volga ru-hmg-group")],
    ids=["warband", "army", "alliance"],
)
def test_every_argument_of_every_edit(player, dice, content):
    token, entry = player.own(content), "m1" if "members" in content else "t1"
    sound = dict.fromkeys(("entry", "source", "member", "members"), entry) | {
        "player": "p1",
        "tile": "ru-volga",
        "profile": "resistant",
        "item": "rifle",
        "faction": content["faction"],
        "edit": "strip",
        "round": "2",
    }
    for kind in GAMES[content["game"]].edits:
        arguments = {field.name: sound.get(field.name, "1") for field in dataclasses.fields(kind)}
        for name in arguments:
            op = f"{kind.name}?{urlencode(arguments | {name: dice.choice(ODD)})}"
            with undone():
                assert player.edit(token, op, base=1).status_code in (200, 422), op


@pytest.mark.parametrize("tile", ["a%00b", "x" * 65])
def test_an_id_that_no_list_can_hold_is_refused(player, tile):
    assert player.edit(player.own(army("ussr")), f"add-tile?tile={tile}").status_code == 422


def test_taps(player):
    board = cases.start_game(player).send().url + "board/"
    for number, odd in enumerate(ODD):
        for move in (odd, f"m1.wounds:by:{odd}", f"undo:{odd}"):
            assert player.post(board, {"move": move, "key": number}).status_code in (200, 422), move


def test_queries_and_paths(player, dice):
    for case in (cases.hand_in, cases.start_game, cases.found_campaign):
        case(player).send()
    evening = Evening(player)
    evening.seat("Ada", player=player)
    tokens = {
        "e": evening.made["id"],
        "enter": evening.made["join_token"],
        "l": Roster.objects.last().links.get(kind="live").token,
        "b": Battle.objects.get().token,
        "join": Seat.objects.first().token,
        "g": Play.objects.get().token,
        "follow": Play.objects.get().follow_token,
    }
    pack = cases.filled_pack(player).split("/")[2]
    for route in routes():
        pattern = f"/{route.pattern}"
        root = pattern.split("/")[1]
        sound = {"token": tokens.get(root), "number": pack if root == "packs" else 1, "section": "weapons"}
        sound |= {"game_slug": "stalingrad", "slug": "checks", "language": "fr"}

        def address(values, pattern=pattern):
            return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: quote(str(values.get(found[1]))), pattern)

        addresses = [
            address(sound | {name: odd})
            for name in route.pattern.converters
            for odd in ("\0", "9" * 30, dice.choice(ODD))
        ]
        # A PDF is slow to make, and its print-ready page reads the same query.
        if not pattern.endswith(".pdf"):
            for odd in ("a\0b", None, None):
                addresses.append(
                    f"{address(sound)}?{urlencode({name: odd or dice.choice(ODD) for name in QUERY_NAMES})}"
                )
        for path in addresses:
            assert player.get(path).status_code < 500, path


def test_a_server_reads_utf_8_whatever_charset_is_claimed(site):
    editor = Editor.of_new(site, maquis())
    visitor = editor.browser
    for charset in ("utf-7", "unicode_escape", "utf-16", "hex", "idna"):
        text = f"+2AA-\\ud800 {charset}"
        fields = {"set:rename": text, "base": visitor.stored(editor.token)["revision"]}
        body = encode_multipart("b", fields | {"csrfmiddlewaretoken": visitor.cookies["csrftoken"].value}).decode()
        kind = {"Content-Type": f"multipart/form-data; boundary=b; charset={charset}"}
        assert visitor.ask(f"{editor.path}?then={quote(text)}", body, **kind).status == 302
        assert visitor.stored(editor.token)["list"]["name"] == text
    for path in ("/%00", "/l/%ED%A0%80/", "/static/%00", "/api/v1/lists/%00", "/account/reset/%00/%ED%A0%80/"):
        assert visitor.ask(path).status < 500, path


def test_a_pasted_nul_costs_nothing_else_that_was_typed(player):
    token = player.own(maquis())
    player.edit(token, fields={"set:rename": "Ver\0cors"})
    assert player.stored(token)["list"]["name"] == "Ver\ufffdcors"
