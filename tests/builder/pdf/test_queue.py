import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from builder.pdf import queue
from builder.pdf.errors import Busy
from builder.pdf.queue import Queue
from tests.serving import eventually


@pytest.fixture
def one_worker(monkeypatch):
    monkeypatch.setattr(queue, "WORKERS", 1)


def test_turns_come_in_the_order_of_arrival(one_worker):
    line, served = Queue(), []

    def ask(key):
        with line.turn(key):
            served.append(key)

    with ThreadPoolExecutor(8) as threads, line.turn("first"):
        for count, key in enumerate("abcdefgh", 2):
            threads.submit(ask, key)
            eventually(lambda count=count: len(line.requests) == count)
        assert served == []
    assert (served, line.requests) == (list("abcdefgh"), [])


def test_a_second_request_for_a_pdf_waits_for_the_first_and_leaves_the_other_worker_free():
    line, started = Queue(), threading.Event()

    def ask_again():
        with line.turn("same"):
            started.set()

    with ThreadPoolExecutor(1) as threads, line.turn("same"):
        threads.submit(ask_again)
        eventually(lambda: len(line.requests) == 2)
        with line.turn("other"):
            assert not started.is_set()
    assert started.is_set()


def test_a_pdf_is_made_in_advance_only_if_a_worker_is_free():
    line = Queue()
    with line.turn("first"), line.turn("second", in_advance=True):
        with pytest.raises(Busy), line.turn("third", in_advance=True):
            pass
        assert len(line.requests) == 2


def test_whoever_has_waited_too_long_leaves_the_queue(one_worker, monkeypatch):
    monkeypatch.setattr(queue, "MAX_WAIT_SECONDS", 0)
    line = Queue()
    with line.turn("first"):
        with pytest.raises(Busy), line.turn("second"):
            pass
        assert [key for key, _ticket in line.requests] == ["first"]
