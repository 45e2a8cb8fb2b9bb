import gzip
import re

from tests.lists import fifteen, kampfgruppe, warband
from tests.player import soup
from tests.serving import ROOT


def shared(player, content):
    return soup(player.get(f"/l/{player.own(content)}/"))


def test_identical_men_share_a_row_under_their_section(player):
    page = shared(player, warband("germany", "schuetze rifle", "medic", "leutnant* smg", "schuetze rifle"))
    assert [title.text for title in page.select(".roll h2")] == ["Heroes", "Soldiers", "Specialists"]
    (row,) = page.select(".roll")[1].select("tbody tr")
    assert row.b.text.split() == ["Schütze", "×", "2"]
    assert [number.text for number in row.select(".numbers [id]")] == ["1", "4"]
    assert row.select_one(".sum").text.split() == ["36", "2", "×", "18"]


def test_every_remark_leads_to_its_man_even_within_a_squad(player):
    page = shared(player, warband("germany", "leutnant* smg", "schuetze", "schuetze", "nobody"))
    targets = [link["href"] for link in page.select(".remarks a.message")]
    assert sorted(targets) == ["#entry-m2", "#entry-m3", "#entry-m4"]
    assert [len(page.select(f".roll {target}")) for target in targets] == [1, 1, 1]


def test_every_rule_named_opens_its_own_summary(player):
    page = shared(player, fifteen())
    names = page.select(".rule-names button")
    assert {"Leader", "Crewed"} <= {name.text for name in names}
    assert [page.find(id=name["popovertarget"]).h3.text for name in names] == [name.text for name in names]


def test_the_verdict_owns_up_to_warnings(player):
    stamp = shared(player, kampfgruppe()).select_one(".stamp")
    assert (stamp.text, stamp["class"]) == ("Legal", ["stamp", "legal"])
    for page in (shared(player, warband("germany", "leutnant* smg", "schuetze", "schuetze")), soup(player.get("/"))):
        stamp = page.select_one(".stamp")
        assert (stamp.text, stamp["class"]) == ("Legal · 2 warnings", ["stamp", "warned"])


def test_the_share_page_still_styles_what_stored_frozen_links_hold(player, settings):
    stylesheets = (
        link["href"].replace(settings.STATIC_URL, "/static/")
        for link in shared(player, kampfgruppe()).select("[rel=stylesheet]")
    )
    styled = {name for path in stylesheets for name in re.findall(r"\.([a-z-]+)", (ROOT / path[1:]).read_text("utf-8"))}
    used = set()
    for store in ROOT.glob("tests/stores/*.sqlite3.gz"):
        for names in re.findall(rb'class=\\"([a-z -]+)\\"', gzip.decompress(store.read_bytes())):
            used.update(names.decode().split())
    assert {"sheet-top", "kit"} <= used
    # A legal stamp has never had a style of its own.
    assert used - styled == {"legal"}
