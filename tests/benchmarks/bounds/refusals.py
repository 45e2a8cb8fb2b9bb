"""What is past a limit."""

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.archives import archive_of, zipped
from tests.benchmarks.bounds.lists import PDFS, edits
from tests.benchmarks.bounds.measuring import Player, done, found_in, went_to
from tests.clients import Editor
from tests.lists import kampfgruppe


def requests(address):
    player = Player(address)
    editor = Editor(player, player.save(kampfgruppe()))
    yield edits(editor, "999 × 200 recruits", "batch" + " recruit?profile=schuetze&count=200" * 999).refused(422)
    yield edits(editor, "100,000 steps", "batch" + " move" * 100_000).refused(422)
    yield player.posts(editor.path, {"op": "x" * 2**21}).refused(413)
    yield player.calls("POST", "lists", kampfgruppe(notes=" " * 2**20)).refused(413)
    archives = {
        "a file past 20 MB": bytes(20 * 2**20 + 1),
        "1,200 × 5,000 lines": archive_of(1200, lines=5000),
        "5,001 lists": archive_of(5001),
        "100,001 revisions": archive_of(11, revisions=9091),
        "201 MB unpacked": zipped([" " * 2**20] * 201),
        "one endless value": zipped(['{"format":1,"belongings":[', *["{}," * 10**6] * 30]),
    }
    for name, content in archives.items():
        yield player.uploads("/account/load/", content).named(name).refused(400, 413)
    yield player.uploads("/import/", b"a" * (2**20 + 1)).refused(413)
    pack = heavy.army_pack("p")
    pack["options"] = [row | {"effect": "x" * 3000} for row in pack["options"]]
    file = {"format": 1, "game": heavy.heaped_tiles()["game"], "pack": pack}
    yield player.uploads("/packs/", heavy.text(file).encode()).refused(400)

    army = heavy.heaped_army()
    root = f"/l/{player.owns(army)}/"
    for page in PDFS:
        yield player.gets(root + page).refused(413)
    yield player.posts(f"{root}play/").refused(422)
    player = Player(address)
    desk = went_to(done(player.posts("/event/stalingrad/", {"name": "E", "budget": 250, "pairing": "swiss"})))
    invitation, event = found_in(done(player.gets(desk)), r"/enter/(\w+)"), desk.split("/")[2]
    yield player.calls("POST", f"events/{event}/entries", {"player": "P", "list": army}, token=invitation).refused(409)
    yield player.posts(f"{desk}add/", {"player": "P", "text": root}).refused(400)
