import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.lists import kampfgruppe
from tests.serving import serving

NAMES = ["Ada", "Boris", "Chloé", "Dmitri", "Emma", "Farid", "Greta", "Hugo"]
# Pages ask for news every three seconds.
SOON = {"timeout": 15_000}


def join(tab, url, name):
    tab.page.goto(url)
    tab.page.fill("[name=player]", name)
    tab.page.click("#join")
    return tab.page


def tables(desk):
    return [tuple(row.locator("label span").all_text_contents()) for row in desk.locator(".desk-match").all()]


def score(desk, table, first, second):
    row = desk.locator(".desk-match").nth(table)
    for fold in row.locator("details").all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
    row.locator("[name=first]").fill(str(first))
    row.locator("[name=second]").fill(str(second))
    with desk.expect_response(lambda response: response.request.method == "POST"):
        row.locator("[id^=report]").click()
    expect(row).to_contain_text("Confirmed")


def test_nine_players_through_three_swiss_rounds(open_tab):
    organiser, wall = open_tab(timezone_id="Europe/Paris"), open_tab(1920)
    desk = organiser.page
    desk.goto("/club/")
    desk.click("[href='/event/warband/']")
    expect(desk.locator("[name=zone]")).to_have_value("Europe/Paris")
    desk.fill("[name=name]", "Thursday")
    desk.click("#create")
    invitation, public = desk.input_value("#join-url"), desk.input_value("#public-url")
    wall.page.goto(f"{public}?screen")

    phones = {name: open_tab(390) for name in NAMES}
    ada = join(phones["Ada"].own(kampfgruppe(budget=10)), invitation, "Ada")
    ada.click("[name=list]")
    expect(ada.locator("#mine")).to_contain_text("Your list is in")
    ada.goto("about:blank")
    for name in NAMES[1:]:
        tab = phones[name].own(kampfgruppe())
        tab.page.request.get(invitation)
        tab.post(invitation, player=name)
        tab.post(f"{public}hand-in/", list=tab.saved["id"], confirmed="1")
    expect(desk.locator(".entrants .stamp")).to_have_count(8, **SOON)
    desk.click("#pair")
    desk.click("#publish")
    desk.wait_for_selector(".desk-match")
    met, points = tables(desk), dict.fromkeys([*NAMES, "Ivan"], 0)

    one, other = (phones[name] for name in met[0])
    for tab in (one, other):
        tab.page.goto(public)
    one.page.click("[id^=scores] summary")
    expect(one.page.locator(".outcomes")).to_be_visible()
    one.page.fill("[name=first]", "2")
    expect(one.page.locator(".outcomes")).to_be_hidden()
    # What he is typing outlives the news of another table.
    one.page.click("h1")
    score(desk, 1, 5, 2)
    expect(one.page.locator(".tables")).to_contain_text("5–2", **SOON)
    one.page.fill("[name=second]", "7")
    one.page.click("[id^=report]")
    other.page.click("[id^=confirm]")
    expect(wall.page.locator(".tables")).to_contain_text("2–7", **SOON)
    assert one.blemishes() + organiser.blemishes() + wall.blemishes() == []
    desk.reload()
    last = desk.locator(".desk-match [name=first]").nth(3)
    desk.locator("[id^=scores] summary").nth(3).click()
    last.fill("7")
    # The first table had its scores the wrong way round.
    for table in (0, 2, 3):
        expect(last).to_be_visible()
        expect(last).to_have_value("7")
        score(desk, table, 7, 2)
        desk.wait_for_load_state()
    expect(wall.page.locator(".tables")).not_to_contain_text("2–7", **SOON)
    for winner, _loser in met:
        points[winner] += 3

    desk.click("[name=open]")
    late = join(open_tab(390), invitation, "Ivan")
    late.locator("[name=starter]").first.click()
    late.click("[name=confirmed].primary")
    expect(late.locator("#mine")).to_contain_text("Your list is in")
    late.goto("about:blank")
    expect(desk.locator(".entrants")).to_contain_text("Ivan", **SOON)
    for number in (2, 3):
        desk.click("#pair")
        desk.click("#publish")
        expect(desk.locator(".round-title")).to_contain_text(f"Round {number}")
        met += (now := tables(desk))
        assert len(now) == 4
        for table, (winner, _loser) in enumerate(now):
            score(desk, table, 4, 1)
            points[winner] += 3
        if number == 2:
            points[desk.inner_text(".desk-bye").split()[0]] += 3
            desk.locator(".entrants li", has_text="Hugo").locator("[name=drop]").click()
            expect(desk.locator(".entrants")).to_contain_text("Dropped out")
    assert len(set(map(frozenset, met))) == 12
    assert not any("Hugo" in pair for pair in now)

    best_first = [str(figure) for figure in sorted(points.values(), reverse=True)]
    expect(wall.page.locator(".standings td:nth-child(4)")).to_have_text(best_first, **SOON)
    assert [str(points[name]) for name in wall.page.locator(".standings a").all_inner_texts()] == best_first


def hand_in(tab, invitation, public, name):
    tab.own(kampfgruppe()).page.request.get(invitation)
    tab.post(invitation, player=name)
    tab.post(f"{public}hand-in/", list=tab.saved["id"], confirmed="1")
    return tab


def first_players_win(desk):
    """Gives each table's result in one tap, and returns the winners."""
    winners = [first for first, _second in tables(desk)]
    for table in range(len(winners)):
        row = desk.locator(".desk-match").nth(table)
        row.locator("[id^=first-wins]").click()
        expect(row).to_contain_text("Confirmed")
    return winners


def test_an_evening_runs_to_its_podium_with_a_latecomer(open_tab):
    organiser, wall = open_tab(), open_tab(1920)
    desk = organiser.page
    desk.goto("/event/warband/")
    desk.fill("[name=name]", "Thursday")
    desk.fill("[name=date]", "2031-03-06")
    desk.fill("[name=planned_rounds]", "2")
    desk.click("#create")
    invitation, public = desk.input_value("#join-url"), desk.input_value("#public-url")
    phones = {name: hand_in(open_tab(390), invitation, public, name) for name in NAMES[:3]}
    wall.page.goto(f"{public}?screen")
    desk.reload()
    desk.click("#pair")
    desk.select_option("#scenario-1", "capture")
    desk.click("#publish")
    desk.fill("#minutes", "41")
    with desk.expect_navigation():
        desk.click("#choose-scenario-1")
    expect(desk.locator("#minutes")).to_have_value("41")
    desk.click("#start-clock")
    expect(wall.page.locator("#now")).to_contain_text("Capture", **SOON)
    expect(wall.page.locator(".clock")).to_have_text(re.compile(r"^40:\d\d$"), **SOON)

    # His phone is three hours fast, and asks the time once.
    idle = desk.inner_text(".desk-bye").split()[0]
    phone, asked = phones[idle].page, []
    phone.clock.install(time=datetime.now(UTC) + timedelta(hours=3))
    phone.on("request", lambda request: request.url.endswith("/time/") and asked.append(request))
    phone.goto(public)
    expect(phone.locator(".standings tr", has_text=idle)).to_contain_text(re.compile(r"1 bye\s+0-0-0\s+3"))
    expect(phone.locator(".clock")).to_have_text(re.compile(r"^(40|39):\d\d$"))
    phone.clock.fast_forward("42:00")
    expect(phone.locator(".clock")).to_have_text("Time is up")
    assert len(asked) == 1

    desk.click("[name=open]")
    phones["Ivan"] = hand_in(open_tab(390), invitation, public, "Ivan")
    expect(desk.locator("#free")).to_contain_text("Ivan", **SOON)
    desk.click("#seat")
    expect(desk.locator(".desk-match")).to_have_count(2)
    assert {"Ivan", idle} in map(set, tables(desk))
    expect(phone.locator("#mine")).to_contain_text("Ivan", **SOON)
    expect(phone.locator(".byes")).to_have_count(0)
    phones["Ivan"].page.goto("/")
    expect(phones["Ivan"].page.locator(".carry-on")).to_contain_text(re.compile("(41|40|39) min left"))
    phones["Ivan"].page.goto(public)

    first_winners = first_players_win(desk)
    desk.click("#pair")
    desk.click("#publish")
    expect(desk.locator(".round-title")).to_contain_text("Round 2 of 2")
    champion, runner_up = tables(desk)[0]
    assert {champion, runner_up} == set(first_winners)
    first_players_win(desk)
    for page in (desk, wall.page, phone, phones["Ivan"].page):
        expect(page.locator("#podium h2")).to_have_text(f"{champion} wins", **SOON)
    expect(desk.locator("#pair, .clock")).to_have_count(0)
    assert organiser.blemishes() + wall.blemishes() + phones["Ivan"].blemishes() == []

    # The final's result was the wrong way round.
    final = desk.locator(".desk-match").first
    final.locator("summary").first.click()
    final.locator("[id^=second-wins]").click()
    expect(wall.page.locator("#podium .place-1")).to_contain_text(runner_up, **SOON)


def test_a_browser_that_reports_an_old_name_of_its_time_zone_has_it_chosen(open_tab):
    # With no zones of the system's own, as on Windows. Debian 13 has dropped the old names.
    with serving(PYTHONTZPATH="") as address:
        page = open_tab(timezone_id="Europe/Kiev").page
        page.goto(f"{address}/event/warband/")
        expect(page.locator("[name=zone]")).to_have_value(re.compile("Europe/(Kiev|Kyiv)"))
