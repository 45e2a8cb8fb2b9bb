import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings

from builder.pdf.pool import Pool, Worker
from builder.pdf.turns import Busy, PdfError, Places, Turns
from builder.web.threads import WAITING
from tests.serving import eventually

LONG_PAGE = "<p>a</p>" * 2000


def served(*askers):
    """The order in which they get one worker, when they ask in this order while it is busy."""
    places, turns, order = Places(), Turns(1), []

    def ask(asker):
        with places.take(*asker.split()), turns.turn():
            order.append(asker)

    with ThreadPoolExecutor(len(askers)) as threads, turns.turn():
        for count, asker in enumerate(askers, 1):
            threads.submit(ask, asker)
            eventually(lambda count=count: WAITING.count == count)
    assert (turns.free, turns.waiting, places.held, WAITING.count) == (1, {}, {}, 0)
    return order


def test_visitors_take_turns_however_much_one_has_asked():
    flood = [f"club {number}" for number in range(6)]
    assert served(*flood, "home a", "home b") == [flood[0], "home a", flood[1], "home b", *flood[2:]]


def test_players_behind_one_address_take_turns():
    assert served(*["club organiser"] * 32, "club ann").index("club ann") == 1


def fill(stack, places, visitor, **options):
    taken = 0
    with contextlib.suppress(Busy):
        while True:
            stack.enter_context(places.take(visitor, "", **options))
            taken += 1
    return taken


def test_no_visitor_takes_the_last_places():
    places = Places()
    with contextlib.ExitStack() as stack:
        assert [fill(stack, places, visitor) for visitor in "abc"] == [160, 54, 18]
    assert places.held == {}


def test_pdfs_made_in_advance_leave_room_for_forty_downloads_and_large_lists_take_more():
    with contextlib.ExitStack() as stack:
        places = Places(96)
        assert (fill(stack, places, "club", in_advance=True), fill(stack, places, "club")) == (20, 44)
        assert fill(stack, Places(), "club", wanted=6) == 27


def test_whoever_has_waited_too_long_leaves_the_queue():
    turns = Turns(1)
    with turns.turn(), pytest.raises(Busy), Places(seconds=0).take("club", "ann"), turns.turn():
        pass
    assert (turns.free, turns.waiting, WAITING.count) == (1, {}, 0)


def test_long_jobs_leave_a_worker_to_the_others(monkeypatch):
    pool, release = Pool(settings.STATICFILES_DIRS[0]), threading.Event()
    monkeypatch.setattr(pool, "run", lambda html, attached, until, retire: html != LONG_PAGE or release.wait(30))
    with ThreadPoolExecutor(6) as threads:
        long = [threads.submit(pool.print, LONG_PAGE) for _ in range(6)]
        eventually(lambda: WAITING.count == 5)
        assert pool.print("<p>short")
        assert not any(job.done() for job in long)
        release.set()
    assert all(job.result() for job in long)


def test_a_long_job_is_its_workers_last(monkeypatch):
    pool = Pool(settings.STATICFILES_DIRS[0])
    monkeypatch.setattr(Worker, "print", lambda *arguments: b"%PDF")
    pool.print("<p>short")
    (worker,) = pool.idle
    pool.print(LONG_PAGE)
    assert (pool.idle, worker.process.poll() is None) == ([], False)


def test_closing_stops_a_busy_worker_and_tells_those_who_wait():
    pool = Pool(settings.STATICFILES_DIRS[0], size=1)
    with ThreadPoolExecutor(2) as threads:
        jobs = [threads.submit(pool.print, LONG_PAGE * 20) for _ in range(2)]
        eventually(lambda: pool.busy and WAITING.count == 1)
        (worker,) = pool.busy
        pool.close()
    for job in jobs:
        with pytest.raises(PdfError, match="stopping"):
            job.result()
    pool.warm_up()
    assert (worker.process.poll() is None, pool.idle) == (False, [])


def test_a_pdf_made_of_many_small_jobs_takes_one_place(monkeypatch):
    pool = Pool(settings.STATICFILES_DIRS[0], size=1)
    monkeypatch.setattr(pool, "run", lambda html, attached, until, retire: pool.places.held.total())
    with pool.places.take("club", "organiser"):
        assert [pool.print("<p>a list") for _ in range(32)] == [1] * 32
