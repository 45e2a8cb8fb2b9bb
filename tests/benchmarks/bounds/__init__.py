"""The dearest request of every route, while another player edits. Each scene has a fresh server."""

from functools import partial

from tests.benchmarks.bounds import archives, battles, events, heavy, lists, packs, refusals, site
from tests.benchmarks.bounds.measuring import MEMORY, REFUSAL, WAIT, measure, unmeasured_routes

SCENES = {
    "past a limit": refusals.requests,
    "a 1 MB band in a campaign": partial(lists.one_list, heavy.campaigner),
    "a 1 MB army of heaped tiles": partial(lists.one_list, heavy.heaped_army),
    "a band with 1 MB of packs": partial(lists.one_list, heavy.band_with_packs),
    "an army with 1 MB of packs": partial(lists.one_list, heavy.army_with_packs),
    "the largest band in print and in play": partial(lists.at_the_table, heavy.printable_band, heavy.playable_band),
    "the largest army in print and in play": partial(lists.at_the_table, heavy.printable_army, heavy.playable_army),
    "a shelf of 190 lists of 1 MB": lists.shelf,
    "500 packs of 256 KB": packs.requests,
    "battles between the largest armies": battles.requests,
    "an event of 100 players and 100 rounds": events.swiss,
    "an event's largest print": events.in_print,
    "a league of 100 bands, at their largest": partial(events.league, events.FOLLOWED),
    "a league of 100 bands that grew to 1 MB": partial(events.league, heavy.LIST),
    "the largest imports": site.imports,
    "rules, score sheets and accounts": site.fixed_pages,
    **{f"an archive of {title}": partial(archives.requests, *rest) for title, rest in archives.DEAREST.items()},
}


def measure_bounds(*words):
    """With `words`, only the scenes whose title has one of them, and every request is shown."""
    print(f"Targets: another's edit waits under {WAIT} s, memory stays under {MEMORY} MB, a refusal takes {REFUSAL} s")
    for title, scene in SCENES.items():
        if not words or any(word in title for word in words):
            measure(title, scene, in_full=bool(words))
    if not words:
        assert not (left := unmeasured_routes()), f"No scene asks for {left}"
