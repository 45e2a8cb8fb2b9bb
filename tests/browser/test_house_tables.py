"""Three battles on the house tables. Muster rolls, so the sums are worked out here from the dice that it shows."""

import re

from playwright.sync_api import expect

from tests.lists import member, warband

MOST_TAPS = 6
NAMES = ["Adler", "Bauer", "Claus", "Dorn", "Ernst"]
HEROES = NAMES[:2]
# The kills by name, who falls, and how the game ends.
BATTLES = [
    ({"Adler": 1, "Claus": 3}, None, "routed"),
    ({"Adler": 1, "Bauer": 1}, "Ernst", "fled"),
    ({"Dorn": 1}, "Bauer", "routed"),
]


def play_game(tab, kills, falls, ending):
    page = tab.page
    page.click("#tab-play")
    page.click("#start")
    # A dispatched click waits for nothing, not even the page's script.
    page.wait_for_url(re.compile("/g/"))
    tab.settle()
    for name, count in kills.items():
        for _kill in range(count):
            page.locator(f"[data-move='m{NAMES.index(name) + 1}.kills:by:1']").first.dispatch_event("click")
            tab.settle()
    if falls:
        tab.click(f"#man-{NAMES.index(falls) + 1} .life button")
    tab.click(f"[data-move^='{ending}:']")


def tap_through_to_report(tab):
    """Presses the main button until the report shows, and returns the number of taps."""
    page, taps = tab.page, 1
    page.locator("#to-sequence").click()
    page.wait_for_url(re.compile("/campaign/"))
    while not page.locator("#report").count() and taps <= MOST_TAPS:
        assert tab.blemishes() == []
        with page.expect_navigation():
            page.click("#take-step")
        taps += 1
    return taps


def test_a_band_goes_through_three_battles_without_a_figure_typed(open_tab):
    profiles = ["leutnant* smg", "feldwebel smg", *["schuetze rifle"] * 3]
    tab = open_tab(390).edit(warband("germany", *(member(one, name=n) for one, n in zip(profiles, NAMES, strict=True))))
    page = tab.page
    page.click("#tab-campaign")
    page.click("#take-step")
    treasury = 200 - (30 + 8) - (26 + 8) - 3 * (12 + 6)
    earned = dict.fromkeys(NAMES, 0)

    for number, (kills, falls, ending) in enumerate(BATTLES, 1):
        page.click("#take-step")
        play_game(tab, kills, falls, ending)
        assert tap_through_to_report(tab) == (4 if falls else 3)
        won = ending == "routed"
        expect(page.locator("#report h1")).to_contain_text("Victory" if won else "Defeat")
        expect(page.locator("#report")).to_contain_text("Muster’s house tables")

        stored = tab.stored()
        diary = " ".join(line.get("en", "") for line in stored["campaign"] if line.get("battle") == number)
        if falls:
            roll = int(re.search(rf"{falls}, roll (\d+)", diary)[1])
            earned[falls] += roll == 66
            if roll <= (15 if falls in HEROES else 2):
                del earned[falls]
        for name in earned:
            earned[name] += 1 + kills.get(name, 0) + (won and name == "Adler")
        dice = [int(die) for die in re.search(r"Income dice: (.*?) =", diary)[1].split(" + ")]
        assert len(dice) == 2 * sum(hero != falls for hero in HEROES) + won
        assert set(dice) <= {1, 2, 3, 4, 5, 6}
        expect(page.locator("#news")).to_contain_text(" + ".join(map(str, dice)))
        treasury += sum(dice)

        experience = {name: points + 8 * (name == "Adler") for name, points in earned.items()}
        assert {man["name"]: man["record"]["experience"] for man in stored["members"]} == experience
        due = [NAMES[int(advance["member"][1:]) - 1] for advance in stored["standing"]["advances"]]
        assert sorted(due) == [name for name in earned for _one in range(earned[name] // (5 if name in HEROES else 4))]
        assert sum(line.get("amount", 0) for line in stored["campaign"]) == treasury
        expect(page.locator("#spend")).to_have_text(f"Spend {treasury} pts")
        assert stored["campaign"][-1]["rating"] == 5 * len(experience) + sum(experience.values())
