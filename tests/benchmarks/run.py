"""`make bench`: medians against a real server, each as a ratio to its yardstick in the same run."""

import itertools
import json
import os
import sys
import time
from functools import partial
from urllib.parse import urlencode

import django
from bs4 import BeautifulSoup

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from builder.pdf.printing import POOL
from tests.armies import CATALOGUE, army, official
from tests.benchmarks.bounds import largest_army, largest_band, measure_bounds
from tests.benchmarks.club_printing import measure_club_printing
from tests.benchmarks.events import measure_events
from tests.benchmarks.feel import measure_feel
from tests.benchmarks.footprint import measure_footprint
from tests.benchmarks.imports import measure_imports
from tests.benchmarks.pictures import measure_pictures
from tests.benchmarks.play import measure_play
from tests.benchmarks.printing import measure_printing
from tests.benchmarks.scale import measure_crowd, measure_large_list
from tests.benchmarks.timing import ROUNDS, UNLIMITED, against, report
from tests.builder.forms.walk import value_of
from tests.clients import FORM, Browser, Editor
from tests.hosting.postgres import Postgres
from tests.lists import check, fifteen, kampfgruppe, warband
from tests.serving import serving

PDF_ROUNDS = 15
# One line that is set in each of the roster's fonts, since embedding them is part of any PDF's cost.
ONE_LINE = (
    '<html class="a4"><p><span class="kicker">One</span> <b>short</b> <em>line</em> of <span class="points">5</span> □'
)


def warband_edits():
    """Each member in turn buys something, allowed or not, and sells it after his neighbour has bought too."""
    goods = ("molotov", "carbine", "sabre", "explosives", "hmg", "shotgun", "mortar", "bazooka", "ap-mine", "at-mine")
    held = []
    for item, number in itertools.cycle(itertools.product(goods, range(1, 16))):
        held.append(f"set-gear?member=m{number}&item={item}&count=")
        yield f"m{number}", f"{held[-1]}1"
        if len(held) > 1:
            yield f"m{number}", f"{held.pop(0)}0"


def army_edits():
    """Each opening in turn gets another option, with its choices still showing."""
    options = ("ru-grenade", "ru-gaz-67", "ru-t60", "ru-sharpshooters", "ru-overwatch", "ru-concealed", "ru-yak-7b")
    openings = [(placed["id"], *slot) for placed in official(650)["tiles"] for slot in enumerate(placed["slots"])]
    for option, (entry, index, original) in itertools.cycle(itertools.product(options, openings)):
        if option != original:
            for held in (f"&option={option}", f"&option={original}" if original else ""):
                yield f"{entry}/slot/{index}", f"set-slot?entry={entry}&slot={index}{held}"


def measure(address, title, content, edits, edit_target):
    print(title)
    reader, editor, body = Browser(address), Editor.of_new(address, content), json.dumps(content)
    shared = f"/l/{json.loads(reader.fetch('/api/v1/lists', body))['id']}/"
    pages = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "check": (lambda: reader.fetch("/api/v1/check", body), 5),
        "share page": (lambda: reader.fetch(shared), 10),
        "editor page": (lambda: editor.browser.fetch(editor.path), 13),
        "edit": (lambda: editor.edit(*reversed(next(edits))), edit_target),
        "cached PDF": (lambda: reader.fetch(f"{shared}roster.pdf"), 5),
    }
    report(pages, ROUNDS)
    unprinted = [json.loads(reader.fetch("/api/v1/lists", body))["id"] for _ in range(PDF_ROUNDS + 1)]
    pdfs = {
        "one-line PDF": (lambda: POOL.print(ONE_LINE), None),
        "fresh PDF": (lambda: reader.fetch(f"/l/{unprinted.pop()}/roster.pdf"), 16),
    }
    report(pdfs, PDF_ROUNDS)


def measure_recruiting(address):
    print("Recruiting for a band of 14, with the recruits in view")
    band = fifteen()
    reader, editor = Browser(address), Editor.of_new(address, band | {"members": band["members"][:14]})
    kits = itertools.product(("schuetze", "gefreiter", "unteroffizier"), ("rifle", "smg"))
    edits = itertools.cycle(op for kit in kits for op in ("recruit?profile={}&weapon={}".format(*kit), "undo"))
    tasks = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "recruit or undo": (lambda: editor.edit(next(edits), "/recruit"), 12),
    }
    report(tasks, ROUNDS // 3)


def five_errors():
    band = fifteen(budget=460)
    for index, change in {3: {"loader": None}, 6: {"gear": ["smg", "bayonet"]}, 11: {"gear": ["sabre"]}}.items():
        band["members"][index] |= change
    band["members"][12]["gear"] += ["smg", "grenade-rifle"]
    assert len(check(band).errors) == 5
    return json.dumps(band)


def measure_quartermaster(address):
    print("The quartermaster")
    reader, seeds, broken = Browser(address), itertools.count(), five_errors()
    band, tiles = json.dumps(warband("germany")), json.dumps(army("ussr", budget=650))
    tasks = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "five errors": (lambda: reader.fetch("/api/v1/fixes", broken), 50),
        "empty band": (lambda: reader.fetch(f"/api/v1/complete?seed={next(seeds)}", band), 150),
        "empty army": (lambda: reader.fetch(f"/api/v1/complete?seed={next(seeds)}", tiles), 150),
    }
    report(tasks, ROUNDS // 3)
    for name, content in largest_lists().items():
        for call in ("fixes", "complete"):
            start = time.perf_counter()
            reader.fetch(f"/api/v1/{call}", json.dumps(content), may_refuse=True)
            against(f"{call}, {name}", time.perf_counter() - start, 2, "s")


def campaigner(address, battles):
    """The share page of a band that has fought so many battles, through the campaign's own forms."""
    editor = Editor.of_new(address, kampfgruppe())
    path = f"/l/{editor.token}/campaign/"
    answers = {"tables": "-", "outcome": "won", "amount": 9, "experience_1": 1}

    def standing():
        return json.loads(editor.browser.fetch(f"/api/v1/lists/{editor.token}"))["list"].get("standing", {})

    def take_next_step():
        form = BeautifulSoup(editor.browser.fetch(path), "html.parser").select_one("form[id^=step-]:has(.primary)")
        fields = {field["name"]: value_of(field) for field in form.select("input[name], select[name]")}
        fields = {name: value for name, value in fields.items() if value is not None}
        editor.browser.fetch(path, urlencode(fields | answers), **FORM)

    take_next_step()
    for _ in range(10 * battles):
        take_next_step()
        if (now := standing()).get("battles") == battles and now.get("phase", "camp") in ("camp", "ready"):
            break
    assert standing()["battles"] == battles
    return lambda page: editor.browser.fetch(f"/l/{editor.token}/{page}")


def measure_campaign(address):
    print("A band's pages after 100 battles, against their time after one")
    young, old = campaigner(address, 1), campaigner(address, 100)
    for name, page in {"share page": "", "editor": "edit/", "campaign": "campaign/"}.items():
        report({"after one": (partial(young, page), None), name: (partial(old, page), 1.5)}, ROUNDS // 3)


def largest_lists():
    return {
        "60 laden members": largest_band(),
        "many to recruit": warband("germany", budget=10_000, waive=["too-many-members"]),
        "60 full tiles": largest_army(),
        "200 of each box": army("ussr", budget=10_000, boxes={box.id: 200 for box in CATALOGUE.boxes}),
    }


def measure_speed():
    with serving(**UNLIMITED) as site:
        measure(site, "A warband of 15 members, no two alike", fifteen(), warband_edits(), 12)
        measure(site, "An army of 650 points", official(650), army_edits(), 25)
        measure_recruiting(site)
        measure_quartermaster(site)
        measure_play(site)
        measure_campaign(site)


def measure_scale():
    with serving(**UNLIMITED) as site:
        measure_large_list(site)
    measure_crowd("SQLite", lambda: "")
    postgres = Postgres()
    try:
        measure_crowd("PostgreSQL", postgres.new_database)
    finally:
        postgres.remove()


if __name__ == "__main__":
    edits = {"warband": (fifteen(), warband_edits()), "army": (official(650), army_edits())}
    parts = {"speed": measure_speed, "scale": measure_scale, "footprint": partial(measure_footprint, edits)}
    parts |= {"feel": measure_feel, "printing": measure_printing, "club": measure_club_printing}
    parts |= {"bounds": measure_bounds, "events": measure_events, "imports": measure_imports}
    parts |= {"pictures": measure_pictures}
    for part in sys.argv[1:] or parts:
        parts[part]()
