import pytest

from builder.models import Entry
from builder.pdf.printing import POOL
from tests.builder.forms.walk import press
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words

pytestmark = pytest.mark.django_db


def push(evening, button, **typed):
    return press(evening.organiser, evening.desk, button, typed).send()


def on_desk(evening, selector):
    return [" ".join(one.text.split()) for one in soup(evening.organiser.get(evening.desk)).select(selector)]


def drafted(evening):
    return [tuple(pair) for pair in evening.row.round_rows.get(published=False).draft]


def published(evening):
    return [tuple(match["entries"]) for match in evening.shown()["rounds"][-1]["matches"]]


def test_nobody_else_sees_a_round_or_the_lists_until_it_is_published(stranger):
    evening = Evening()
    ada = evening.seat("Ada", kampfgruppe(name="Her own"))
    other, *_ = evening.fill(2)

    def seen():
        paths = [evening.path + rest for rest in ("", "?screen", "?round=1", "sheet/?round=1", f"lists/{other}/")]
        pages = [words(one.get(path)) for one in (ada, stranger) for path in [*paths, "/", "/club/"]]
        return pages, stranger.get(f"{evening.path}standings.csv").text, evening.shown()

    before = seen()
    push(evening, "#pair")
    assert (len(on_desk(evening, "#draft tr")), seen()) == (2, before)
    pairs, form = drafted(evening), press(evening.organiser, evening.desk, "#publish")
    assert [form.send().status_code for _ in range(2)] == [302, 302]
    assert (published(evening), evening.row.rounds, evening.row.is_open) == (pairs, 1, False)
    assert stranger.get(f"{evening.path}lists/{other}/").status_code == 200


def test_only_the_tables_that_the_organiser_saw_are_published():
    evening = Evening()
    one, two, three, four = evening.fill(4)
    drawing = press(evening.organiser, evening.desk, "#pair")
    drawing.send()
    push(evening, "#by-hand", one=one, other=four)
    drawing.send()
    assert set(map(frozenset, drafted(evening))) == {frozenset((one, four)), frozenset((two, three))}
    stale = press(evening.organiser, evening.desk, "#publish")
    push(evening, f"#entry-{four} [name=drop]")
    assert (stale.send().status_code, on_desk(evening, "#free b")) == (409, [])
    push(evening, "#publish")
    assert [set(pair) for pair in published(evening)] == [{two, three}, {one, None}]


def test_a_draft_can_be_discarded_waits_for_a_cleared_result_and_gives_way_to_the_api():
    evening = Evening()
    evening.fill(4)
    match = evening.play_round()[0]
    push(evening, "#pair")
    push(evening, "#discard")
    assert on_desk(evening, "#draft") == []
    push(evening, "#pair")
    stale = press(evening.organiser, evening.desk, "#publish")
    evening.organiser.post(f"{evening.desk}matches/{match['id']}/", {"clear": "", "sure": "1"})
    assert (stale.send().status_code, on_desk(evening, "#publish")) == (409, [])
    evening.score(match, 1, 0)
    evening.pair()
    assert (len(evening.shown()["rounds"]), on_desk(evening, "#draft")) == (2, [])


def test_a_rematch_and_a_second_bye_are_marked_when_made_by_a_swap(stranger):
    evening = Evening()
    evening.fill(3)
    had_bye = evening.play_round()[1]["entries"][0]
    push(evening, "#pair")
    assert on_desk(evening, ".repeat") == []
    has_bye = drafted(evening)[1][0]
    push(evening, "#swap", one=had_bye, other=has_bye)
    assert on_desk(evening, "#draft .repeat") == ["Already met", "Second bye"]
    push(evening, "#publish")
    assert on_desk(evening, ".repeat") == ["Already met", "Second bye"]
    assert len(soup(stranger.get(evening.path)).select(".tables .repeat")) == 2
    assert soup(stranger.get(evening.path, {"round": 1})).select(".repeat") == []
    push(evening, "#swap", one=had_bye, other=has_bye)
    assert on_desk(evening, ".repeat") == []


def test_a_latecomer_takes_the_byes_opponent_in_mid_round():
    evening = Evening()
    evening.fill(5)
    done, waiting, bye = evening.pair()
    evening.score(done, 3, 1)
    late = evening.enter("Late", token="organiser_token").json()["id"]
    assert on_desk(evening, "#free b") == ["Late"]
    for wrong in (done["entries"][0], late, 0, "x"):
        assert push(evening, "#by-hand", other=wrong).status_code == 409
    push(evening, "#by-hand")
    assert published(evening) == [tuple(done["entries"]), tuple(waiting["entries"]), (late, bye["entries"][0])]
    assert (sum(evening.points().values()), evening.score(waiting, 1, 0).status_code) == (3, 200)


def test_a_reinstated_player_takes_the_opponent_of_one_who_has_left():
    evening = Evening()
    back, *_ = evening.fill(3)
    push(evening, f"#entry-{back} [name=drop]")
    stays, leaves = evening.pair()[0]["entries"]
    push(evening, f"#entry-{leaves} [name=drop]")
    push(evening, f"#entry-{back} [name=back]")
    push(evening, "#by-hand")
    assert published(evening) == [(back, stays)]


def test_axis_meets_allies_when_the_event_asks(player):
    evening = Evening(player)
    type(evening.row).objects.update(opposes_sides=True)
    ids = evening.fill(10)
    Entry.objects.filter(pk__in=ids[:5]).update(faction="britain")
    for _ in range(3):
        assert all(len({*match["entries"]} & {*ids[:5]}) == 1 for match in evening.play_round())


def test_a_name_is_corrected_but_not_into_anothers(stranger):
    evening = Evening()
    evening.enter("Jean-Noël")
    evening.enter("Zoe")
    assert evening.enter("jean noel\u200b", kampfgruppe(name="Other")).status_code == 409
    evening.pair()
    page = f"{evening.desk}players/{evening.entry('Zoe').pk}/name/"
    refused = press(evening.organiser, page, "#rename", {"player": "JEAN NOEL"}).send()
    assert (refused.status_code, soup(refused).select_one("[name=player]")["value"]) == (400, "JEAN NOEL")
    for name in ("Zoé", "Émile"):
        assert press(evening.organiser, page, "#rename", {"player": name}).send().status_code == 302
    for path in (evening.path, f"{evening.path}sheet/"):
        rows = [row.text.split() for row in soup(stranger.get(path)).select(".by-name tr:has(td)")]
        assert rows == [["Émile", "1", "Jean-Noël"], ["Jean-Noël", "1", "Émile"]]


def test_the_lists_pdf_is_made_ahead_once_the_lists_are_in(monkeypatch):
    evening, jobs, print_one = Evening(), [], POOL.print
    evening.fill(2)
    monkeypatch.setattr(POOL, "print", lambda *job: jobs.append(1) or print_one(*job))
    assert on_desk(evening, "[data-prepare]") == []
    push(evening, "#pair")
    link = soup(evening.organiser.get(evening.desk)).select_one("#all-lists")
    assert (evening.organiser.post(link["data-prepare"]).status_code, len(jobs)) == (204, 2)
    push(evening, "#publish")
    assert "Kampfgruppe Adler".upper() in " ".join(pdf_pages(evening.organiser.get(link["href"]).content)).upper()
    assert len(jobs) == 2
