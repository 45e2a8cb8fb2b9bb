"""Lists for tests, written briefly."""

import json
from pathlib import Path

from rules.games import game_of, typed

CASES = Path(__file__).parent / "cases"


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def member(text, **fields):
    """`"leutnant* smg pistol"`: a profile, a star for the leader, then gear."""
    profile, *gear = text.split()
    return {"profile": profile.rstrip("*"), "leader": profile.endswith("*"), "gear": gear, **fields}


def warband(faction, *members, **fields):
    entries = [{"id": f"m{n}", **(member(m) if isinstance(m, str) else m)} for n, m in enumerate(members, 1)]
    return {"format": 1, "game": "lotow-ww2", "faction": faction, "members": entries, **fields}


def kampfgruppe(**fields):
    members = [
        member("leutnant* smg pistol", name="Adler"),
        member("gefreiter lmg", name="Weber", loader="m3"),
        member("schuetze rifle", name="Klein"),
        "schuetze rifle bayonet grenade",
    ]
    return warband("germany", *members, **{"name": "Kampfgruppe Adler", **fields})


def fifteen(**fields):
    """Fifteen members, no two alike."""
    members = [
        member("leutnant* smg pistol knife grenade smoke-grenade binoculars", name="Adler"),
        member("feldwebel assault-rifle pistol grenade body-armour", name="Brandt"),
        member("unteroffizier rifle bayonet grenade camouflage", name="Krüger"),
        member("gefreiter lmg", name="Weber", loader="m5"),
        member("schuetze rifle knife", name="Klein"),
        member("gefreiter assault-rifle grenade", name="Vogel"),
        member("gefreiter assault-rifle grenade grenade", name="Hahn"),
        member("sniper pistol", name="König"),
        member("medic", name="Lorenz"),
        member("radio-operator smg", name="Fuchs"),
        member("schuetze grenade-rifle bayonet", name="Seidel"),
        member("schuetze smg grenade", name="Roth"),
        member("schuetze rifle bayonet", name="Wolf"),
        member("schuetze rifle smoke-grenade", name="Graf"),
        member("schuetze rifle bayonet grenade grenade", name="Engel"),
    ]
    return warband("germany", *members, **{"name": "Kampfgruppe Adler", "stage": "campaign", "budget": 500, **fields})


def loaded(content):
    document = typed(content)
    game = game_of(document)
    return game, document, game.read_fixtures()


def check(content):
    game, document, catalogue = loaded(content)
    return game.check(document, catalogue)


def sheet(content):
    game, document, catalogue = loaded(content)
    return game.sheet(document, catalogue)


def codes(content, severity="error"):
    return {finding.code for finding in check(content).findings if finding.severity == severity}
