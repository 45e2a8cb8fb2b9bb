"""Every route under a list's address, and the pages that show many lists."""

from urllib.parse import urlsplit

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.archives import DATE, zipped
from tests.benchmarks.bounds.measuring import Player, Request, done, found_in, went_to
from tests.clients import Editor
from tests.lists import kampfgruppe

EXPORTS = ("list.json", "list.txt", "list.md", "list.bbcode", "list.csv", "qr.svg", "line-up/")
PDFS, PRINTS = ("roster.pdf", "roster.pdf?layout=cards"), ("print/", "print/?layout=cards")


def edits(editor, name, operation, *statuses):
    return Request(name, editor.path, lambda: editor.send(operation), statuses or (200,))


def one_list(make, address):
    player, content = Player(address), make()
    saved, twin = player.save(content), player.owns(make(2))
    editor, root = Editor(player, saved), f"/l/{saved['id']}/"
    first = "m1" if "members" in content else "t1"
    for call in ("check", "fixes", "complete", "import", "lists"):
        yield player.calls("POST", call, content, 200, 201, 422)
    yield player.gets(f"/api/v1/lists/{editor.token}")
    yield player.gets(urlsplit(saved["edit_url"]).path, 302)
    yield edits(editor, "1,000 steps", "batch" + f" move?entry={first}&by=1" * 1000)
    stale = {f"set:rename?{n}": str(n) for n in range(990)} | {"op": "nonsense", "base": 1}
    yield player.posts(editor.path, stale, 409, 422).named("990 stale fields")
    yield edits(editor, "a removal", "remove?entry=" + first)
    pages = ("", "edit/", f"edit/?open={first}", "history/", "history/1/", "complete/", "play/", "packs/", *EXPORTS)
    for page in (*pages, "links/secret/", f"compare/?with={twin}", f"odds/?against={twin}"):
        yield player.gets(root + page)
    for page in ("campaign/", "diary/"):
        yield player.gets(root + page, 200, 404)
    for page in (*PDFS, *PRINTS):
        # A PDF of thousands of house counters may run into its time limit.
        yield player.gets(root + page, 200, 413, 503)
    for page in ("history/1/", "copy/", "variant/", "play/", "repair/", "complete/"):
        yield player.posts(root + page, {}, 200, 302, 400, 409, 422)
    yield player.posts(f"{root}links/", {"freeze": ""})
    frozen = found_in((yield player.gets(f"{root}links/")), r'name="revoke"\s+value="(\d+)"')
    revision = {"If-Match": f'"{player.stored(editor.token)["revision"]}"'}
    yield player.calls("PUT", f"lists/{editor.token}", make(3), token=saved["edit_token"], **revision)
    yield player.uploads("/import/", heavy.text(content).encode(), 200)
    yield player.gets("/")
    for page in ("delete/", "undelete/", "delete/", "revoke/", "erase/"):
        yield player.posts(root + page, {"frozen": frozen})


def playing(player, game):
    page = yield player.gets(game)
    move, follow = found_in(page, r'data-move="(turn:to:2|[^"]+:(?:by|to):1)"'), found_in(page, r"(/follow/\w+/)")
    yield player.posts(f"{game}board/", {"move": move, "key": "first"}, 200)
    yield player.gets(follow)
    yield player.gets(f"{follow}board/")
    return follow


def at_the_table(printed, played, address):
    player = Player(address)
    root = f"/l/{player.owns(printed())}/"
    yield player.posts(f"{root}print/prepare/?paper=letter", {}, 204)
    for page in (*PDFS, *PRINTS):
        yield player.gets(f"{root}{page}{'&' if '?' in page else '?'}aid=1")
    started = yield player.posts(f"/l/{player.owns(played())}/play/")
    yield from playing(player, went_to(started))


def stocked(player, contents, binned=0):
    """Through an archive, which is the quickest way to own many lists."""
    lists = (
        {"created": DATE, "deleted": number < binned}
        | {"revisions": [{"created": DATE, "document": heavy.text(content)}]}
        for number, content in enumerate(contents)
    )
    done(player.uploads("/account/load/", zipped(['{"format":1,"lists":[', ",".join(map(heavy.text, lists)), "]}"])))


def shelf(address):
    player = Player(address)
    own = player.owns(kampfgruppe(name="Same"))
    kinds = (heavy.heaped_tiles, heavy.laden_band, heavy.army_with_packs, heavy.band_with_packs)
    stocked(player, (kinds[n % 4](n % 20) | {"name": f"Same {n}"} for n in range(190)), binned=90)
    for page in ("/", "/?q=same&page=2", "/bin/", f"/l/{own}/compare/", "/tables/missions/", "/account/"):
        yield player.gets(page)
    yield player.posts(f"/l/{own}/variant/")
    yield player.posts("/new/warband/", {"blank": "germany"})
    yield player.gets(went_to(done(player.posts("/battle/stalingrad/", {"side": "0"}))))
    event = {"name": "E", "budget": 250, "pairing": "swiss"}
    desk = went_to(done(player.posts("/event/stalingrad/", event)))
    yield player.gets(f"{desk}add/")
    joined = done(player.posts(found_in(done(player.gets(desk)), r"(/enter/\w+/?)"), {"player": "P"}))
    yield player.gets(went_to(joined))
