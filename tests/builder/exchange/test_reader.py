"""One line for each kind of thing that people write. `tests/builder/exchange/test_styles.py` mixes them."""

import pytest

from rules.document import NotAList
from tests.builder.exchange.test_round_trips import read
from tests.builder.exchange.test_samples import cost_of, doubts


def entries(imported):
    found = []
    for entry in imported.document.model_dump()[imported.document.ENTRIES]:
        name = f"“{entry['name']}”" if entry.get("name") else ""
        goods = [*entry.get("gear", ()), *filter(None, entry.get("slots", ()))]
        found.append(" ".join(filter(None, [entry.get("profile") or entry["tile"], name, *goods])))
    return found


def german(lines):
    return read(f"Germany\n{lines}".encode())


RIFLEMAN = "schuetze rifle"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Leutnant: PM (8), pistolet (5)", ["leutnant smg pistol"]),
        ("Leutnant 30 PM 8 pistolet 5", ["leutnant smg pistol"]),
        ("Leutnant (30) + PM (8) = 38", ["leutnant smg"]),
        ("Schütze fusil, 2 grenades", ["schuetze rifle grenade grenade"]),
        ("Schütze: rifle, grenade (2) - 22 pts", ["schuetze rifle grenade grenade"]),
        ("Schütze: rifle, grenade (2) - 20 pts", ["schuetze rifle grenade"]),
        ("Schütze: rifle, grenade (2)\nTotal: 20", ["schuetze rifle grenade"]),
        ("Schütze (2): rifle", [RIFLEMAN] * 2),
        ("Panzergrenadiere II\nMortar Group, Panzergrenadiere (II)", ["ge-pzgr-2 ge-2-mortar ge-2-pzgr"]),
        ("Schütze x3 (36)\n  SMG x3 (24)", ["schuetze smg"] * 3),
        ("Schützen - 2 - rifle", [RIFLEMAN] * 2),
        ("1️⃣ Leutnant: SMG\n2️⃣ Schütze: rifle", ["leutnant smg", RIFLEMAN]),
        ('Schütze: rifle\n"', [RIFLEMAN] * 2),
        ("Schütze with 2 grenades x3", ["schuetze grenade grenade"] * 3),
        ("Schützen Otto, Karl - rifles", ["schuetze “Otto” rifle", "schuetze “Karl” rifle"]),
        ("Leutnant\nQty: 1\nSchütze\nQty: 2\nWeapons: rifle", ["leutnant", RIFLEMAN, RIFLEMAN]),
        ("2 Schützen: rifle, SMG [52]\nTotal: 52", ["schuetze rifle smg"] * 2),
        ("Schütze (rifle) x 2 + grenade", ["schuetze rifle grenade"] * 2),
        ("Gefreiter: LMG\nSchütze (rifle), loader: 18 points", ["gefreiter lmg", RIFLEMAN]),
        ("Gefreiter: LMG\nSchütze, loader: rifle", ["gefreiter lmg", RIFLEMAN]),
        ("Schütze: fusil, sans grenade", [RIFLEMAN]),
        ("Schütze: rifle, grenades (3) = 24\nditto = 24", ["schuetze rifle" + " grenade" * 3] * 2),
        (
            "Schütze P. Müller: rifle\nSchütze John Price: rifle",
            ["schuetze “P. Müller” rifle", "schuetze “John Price” rifle"],
        ),
        ("Schütze Hans le Grand: rifle", ["schuetze “Hans le Grand” rifle"]),
        ("Gefreiter: LMG\nLoader: Schütze Klein, rifle", ["gefreiter lmg", "schuetze “Klein” rifle"]),
        ('2 @"schuetze": @"rifle"', [RIFLEMAN] * 2),
        ("Feldkommando\nPanzergrenadiere (I)\nPanzergrenadiere (II)", ["ge-feldkommando", "ge-pzgr-1", "ge-pzgr-2"]),
        ("Tile;Options;Points\nPanzergrenadiere I;;75\n;Grenade x3;5", ["ge-pzgr-1 ge-grenade"]),
        ("Profile;Gear;Points;Notes\nSniper;;30;\n;;;Medic\nTotal;;30;no room for a Sniper", ["sniper"]),
        (
            "Name;Profile;Gear\nSquad 1;;\nHans;Schütze;rifle\nOtto;Schütze;same",
            ["schuetze “Hans” rifle", "schuetze “Otto” rifle"],
        ),
        ("Profile;Rifle;Grenade\nSchütze;x;x2", ["schuetze rifle grenade grenade"]),
        ("Schütze with SMG instead of rifle", ["schuetze smg"]),
        ("Leutnant\nToys: SMG\n2 Schützen\nToys: rifle", ["leutnant smg", RIFLEMAN, RIFLEMAN]),
        ("Item,Type,Cost\nLeutnant,Model,30\nSMG,Weapon,8\nSniper,Model,30", ["leutnant smg", "sniper"]),
        ("Profil;Arme\nSchütze;1 fumige\u0300ne", ["schuetze smoke-grenade"]),
        ("1,Leutnant,SMG\n2,Schütze,rifle,\nSniper\n(x1)", ["leutnant smg", RIFLEMAN, RIFLEMAN, "sniper"]),
        ("Model,Item,Qty\nSchütze,,2\n,Rifle,2\nSniper,,1", [RIFLEMAN, RIFLEMAN, "sniper"]),
        ("Schütze;Fusil;6;108\nSchütze;PM + grenade;2;44\nTotal;;8;152", [RIFLEMAN] * 6 + ["schuetze smg grenade"] * 2),
        (
            "Profil : Schütze | Nom : Otto | Équipement : fusil\nProfil : Sniper | Nombre : 1",
            ["schuetze “Otto” rifle", "sniper"],
        ),
        ("Role,Profile\nSpecial,Sniper\nLeader,Leutnant", ["sniper", "leutnant"]),
        ("Feldwebel with SMG (he's the leader)\n2 more Schützen: rifle", ["feldwebel smg", RIFLEMAN, RIFLEMAN]),
        ("Le Grand Jo, Schütze, fusil", ["schuetze “Le Grand Jo” rifle"]),
        ("`30` Sniper\n`36` 2 Schützen, fusil", ["sniper", RIFLEMAN, RIFLEMAN]),
        ("Sniper + pistol + knife: 30 + 5 + 1 = 36", ["sniper pistol knife"]),
        ("Gefreiter, mitrailleuse lourde (HMG)", ["gefreiter hmg"]),
        ("Sniper             1    30\nSchütze    rifle   6    108", ["sniper", *[RIFLEMAN] * 6]),
        ("Schütze,Rifle,3,54", [RIFLEMAN] * 3),
        ('"Schütze","2","Rifle, grenade"', ["schuetze rifle grenade"] * 2),
        ("Schütze 12 x3", ["schuetze"] * 3),
        ("Gefreiter: StG 44 (x2)", ["gefreiter assault-rifle"] * 2),
        ("2 Schützen\n1 SMG, 1 rifle", ["schuetze smg", RIFLEMAN]),
        ("Sgt Pike, sniper - 30 pts", ["sniper “Pike”"]),
        ("Sgt Pike, sniper - 56 pts\nTotal: 56", ["feldwebel “Pike”", "sniper"]),
        ("Cpl Braun (medic) 24", ["medic “Braun”"]),
        ("2 Schützen: 1 rifle, 1 SMG, all with a grenade", ["schuetze grenade rifle", "schuetze grenade smg"]),
        ("Panzergrenadiere I\n- Grenades x3 (5 pts)", ["ge-pzgr-1 ge-grenade"]),
        ("Panzergrenadiere I\n- Grenades x3 (15 pts)\nTotal: 90", ["ge-pzgr-1" + " ge-grenade" * 3]),
        ("Leutnant | 1 | SMG | 38\nSchütze | 2 | rifle | 36", ["leutnant smg", RIFLEMAN, RIFLEMAN]),
        ("30 Leutnant\n8 SMG\n26 Feldwebel\n2 grenade", ["leutnant smg", "feldwebel grenade"]),
        ("Schütze (12): rifle (6)", [RIFLEMAN]),
        ("3xSchütze w/ rifles", [RIFLEMAN] * 3),
        ("A pair of Schützen with rifles, 18 pts each", [RIFLEMAN] * 2),
        ("3 Schützen avec 3 fusils", [RIFLEMAN] * 3),
        ("3 Schützen: 2 rifles, 1 SMG", [RIFLEMAN, RIFLEMAN, "schuetze smg"]),
        ("2 Schützen: rifle, 2 grenades [40]", ["schuetze rifle grenade"] * 2),
        ("2 Schützen: rifle, 2 grenades [44]", ["schuetze rifle grenade grenade"] * 2),
        ("Klein et Roth, Schützen : fusil", ["schuetze “Klein” rifle", "schuetze “Roth” rifle"]),
        ("2 Schützen (Klein, Roth): rifle", ["schuetze “Klein” rifle", "schuetze “Roth” rifle"]),
        ("Sergeant Thompson: rifle", ["feldwebel “Thompson” rifle"]),
        ("Sergeant Thompson SMG", ["feldwebel “Thompson” smg"]),
        ("Leutnant von Braun avec une mitraillette Sten", ["leutnant “von Braun” smg"]),
        ("Schütze Stein, sans arme", ["schuetze “Stein”"]),
        ("Name: Klein\nProfile: Schütze\nGear: rifle\nCost: 18", ["schuetze “Klein” rifle"]),
        ("1 Leutnant\n2 Schütze\n3 Schütze\n4 Sniper", ["leutnant", "schuetze", "schuetze", "sniper"]),
        ("38 Leutnant SMG\n18 Schütze rifle\n30 Sniper", ["leutnant smg", RIFLEMAN, "sniper"]),
        ("Schütze: rifle (18 RM)\nidem", [RIFLEMAN] * 2),
        ("[12/03, 18:44] Ann: 2 Schützen (rifle)", [RIFLEMAN] * 2),
        ("Schütze: rifle\nTotal: 18\nWould a sniper be better?\nAnn", [RIFLEMAN]),
        ("3 Schützen (rifle / rifle / SMG)", [RIFLEMAN, RIFLEMAN, "schuetze smg"]),
        ("Schütze: rifle\nidem\n  + grenade", [RIFLEMAN, "schuetze rifle grenade"]),
        ("Squad (x5)\n5 Schützen: rifle", [RIFLEMAN] * 5),
        ("Schütze (12), rifle (6) - 18 pts (x2 = 36)", [RIFLEMAN] * 2),
        ("Schütze, rifle, grenade: 20 x 2 = 40", ["schuetze rifle grenade"] * 2),
        ("Schützen 1-3: rifle", [RIFLEMAN] * 3),
        ("Schütze 4+ 5+ 3 3 1 1 3 rifle 18", [RIFLEMAN]),
        ("Leutnant with SMG, 2 Schützen with rifles. 74 points.", ["leutnant smg", RIFLEMAN, RIFLEMAN]),
        ("Schütze: rifle\n18 / 200", [RIFLEMAN]),
        ("Platoon 1: Panzergrenadiere II [Ammo]", ["ge-pzgr-2 ge-ammo"]),
        ("Panzergrenadiere 65\nPanzergrenadiere 50\nSteiner", ["ge-pzgr-2 ge-2-pzgr", "ge-steiner"]),
        ("König with Grenade", ["ge-konig ge-sniper-grenade"]),
        ("Tile 1: Panzergrenadiere III + Flamer Group", ["ge-pzgr-3 ge-3-flamer"]),
        ("Feldkommando (Hoth): Ammo (10)", ["ge-feldkommando ge-ammo"]),
        ("Schütze rifle grenade x2 40", ["schuetze rifle grenade"] * 2),
        ("Schütze rifle grenade x2 22", ["schuetze rifle grenade grenade"]),
        ("Schütze, rifle x3 = 54", [RIFLEMAN] * 3),
        ("Schütze: rifle, bayo, 2 nades", ["schuetze rifle bayonet grenade grenade"]),
        ("Leutnant Cannon: MP40 & colt .45", ["leutnant “Cannon” smg pistol"]),
        ("Panzergrenadiere I + groupe fusil antichar", ["ge-pzgr-1 ge-1-at-rifle"]),
        ("Panzergrenadiere I + PaK 38 AT gun + camion Horch 901", ["ge-pzgr-1 ge-pak-38 ge-horch"]),
    ],
)
def test_it_is_read_with_no_doubt(lines, expected):
    imported = german(lines)
    assert (entries(imported), doubts(imported)) == (expected, [])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Leutnant with SMG, 2 Schützen with rifles and a sniper", ["leutnant smg", RIFLEMAN, RIFLEMAN, "sniper"]),
        ("Schützen:\n - Klein: rifle\n - 2 with SMG", ["schuetze “Klein” rifle", "schuetze smg", "schuetze smg"]),
        ("Schützen:\n- Otto\n- Karl", ["schuetze “Otto”", "schuetze “Karl”"]),
        ("Schütze: rifle\nWould a medic be worth it? I keep hearing mixed things.", [RIFLEMAN]),
        (
            "Schütze: rifle, 2 grenades\nGefreiter: same",
            [f"{who} rifle grenade grenade" for who in ("schuetze", "gefreiter")],
        ),
        ("2 Schützen, one with a grenade, all with rifles", ["schuetze rifle grenade", RIFLEMAN]),
        ("Schütze: rifle, grenades: none\nSchütze: rifle, grenades: 0", [RIFLEMAN] * 2),
        ("Schütze with LMG and loader", ["schuetze lmg", "schuetze"]),
        ("Schütze: rifle\n// Sniper", [RIFLEMAN]),
        ("Schütze: rifle\n1. ~~Sniper~~", [RIFLEMAN]),
        ("Model: Schütze\nQuantity: 3\nGear: rifle", [RIFLEMAN] * 3),
        ("Schütze: rifle\nThe medic himself is still on the painting table.", [RIFLEMAN]),
        ("Sniper (Gefreiter)", ["sniper"]),
        ("Schütze x2\nfusil (un seul a une grenade)", ["schuetze rifle grenade", RIFLEMAN]),
        ("Schütze;Fusil;Grenade;x2", ["schuetze rifle grenade"] * 2),
        ("Schütze, fusil\n3\n\nSniper\n1", [RIFLEMAN] * 3 + ["sniper"]),
        ("Rifle team 1: 2 Schützen with rifles", [RIFLEMAN] * 2),
        ("Équipe FM : Gefreiter avec FM", ["gefreiter automatic-rifle"]),
        ("Bazooka team: Gefreiter, Schütze with rifle", ["gefreiter bazooka", RIFLEMAN]),
        ("2 teams of 2 Schützen with rifles", [RIFLEMAN] * 4),
        ("Deux équipes de 2 Schützen au fusil", [RIFLEMAN] * 4),
        ("Rifles: 2 Schützen, 1 Gefreiter", [RIFLEMAN, RIFLEMAN, "gefreiter rifle"]),
        (
            "Leutnant\nWith rifles:\n- 2 Schützen\n- Medic\nGefreiter",
            ["leutnant", RIFLEMAN, RIFLEMAN, "medic", "gefreiter"],
        ),
        ("Fusils :\n2 Schützen\nPM :\nGefreiter\n\nLeutnant", [RIFLEMAN, RIFLEMAN, "gefreiter smg", "leutnant"]),
        ("Leutnant\nRifle squad\n2 Schützen: rifle", ["leutnant", RIFLEMAN, RIFLEMAN]),
        ("Squad 1\n Gefreiter: SMG\n Schütze: rifle\nSquad 2: same", ["gefreiter smg", RIFLEMAN] * 2),
        ("Gefreiter with SMG, Schütze with rifle\nidem", ["gefreiter smg", RIFLEMAN] * 2),
        ("3 Schützen with rifles (one has a grenade)", ["schuetze rifle grenade", RIFLEMAN, RIFLEMAN]),
        ("3 Schützen au fusil, dont un au PM", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("3 Schützen : un avec PM, les autres avec fusil", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("Schützen: 1 with SMG, 2 with rifles", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("Schütze x3\n  dont 1 avec PM\n  les autres avec fusil", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("2 Schützen with rifles\nOne has a grenade", ["schuetze rifle grenade", RIFLEMAN]),
        ("2 Schützen\nSniper\nAll Schützen have rifles", [RIFLEMAN, RIFLEMAN, "sniper"]),
        ("Leutnant and Feldwebel, both with SMGs", ["leutnant smg", "feldwebel smg"]),
        ("Medic and 2 Schützen, all with rifles", ["medic", RIFLEMAN, RIFLEMAN]),
        ("Schütze, rifle\nGefreiter, same", [RIFLEMAN, "gefreiter rifle"]),
        ("Schützen: 2 rifles, 1 SMG", [RIFLEMAN, RIFLEMAN, "schuetze smg"]),
        ("3 Schützen: rifle, 1 SMG", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("2 Schützen with an LMG", ["schuetze lmg"] * 2),
        ("Schütze Hans & Schütze Fritz, rifles", ["schuetze “Hans” rifle", "schuetze “Fritz” rifle"]),
        ("Schützen:\n- Otto, rifle\n- Karl, SMG", ["schuetze “Otto” rifle", "schuetze “Karl” smg"]),
        ("Panzergrenadiere I\nVehicle: Panzer III", ["ge-pzgr-1 ge-panzer-3"]),
        ("Schütze: rifle\nEdit: swapped the sniper for a medic", [RIFLEMAN]),
        ("Sniper\nSchütze Roth\nRole: Medic", ["sniper", "medic “Roth”"]),
    ],
)
def test_a_guess_is_noted_unless_the_total_confirms_it(lines, expected):
    imported = german(lines)
    assert (entries(imported), bool(doubts(imported))) == (expected, True)
    confirmed = german(f"{lines}\nTotal: {cost_of(imported)} pts")
    assert (entries(confirmed), doubts(confirmed)) == (expected, [])


@pytest.mark.parametrize(
    ("lines", "expected", "note"),
    [
        ("Schütze: rifle, grenade (2)", ["schuetze rifle grenade grenade"], "took: Schütze with Rifle, 2 × Grenade"),
        ("2 Schützen: rifle, 2 grenades", ["schuetze rifle grenade grenade"] * 2, "more than one way"),
        ("Schütze 2: rifle", [RIFLEMAN], "more than one way"),
        ("Schütze: rifle, SMG", ["schuetze rifle smg"], "One man has both Rifle and SMG"),
        ("Schütze, rifle (4)", [RIFLEMAN] * 4, "took: 4 × Schütze with Rifle"),
        ("Panzergrenadiere I: Ammo Ammo", ["ge-pzgr-1 ge-ammo ge-ammo"], "is there twice"),
        ("Sniper Alley\n- Leutnant: SMG", ["sniper “Alley”", "leutnant smg"], "guess: Sniper Alley"),
        ("Schütze: rifle, ~~grenade~~", [RIFLEMAN], "“grenade” is struck out"),
        ("Sniper\nLeutnant\nx0", ["sniper"], "The quantity is 0"),
        ("Schütze: rifle, 50 mm", ["schuetze rifle mm"], "“mm” is unknown"),
        ("2 Schützen with rifles (Klein)", ["schuetze “Klein” rifle"] * 2, "“Klein” is taken as a name"),
        ("Schütze: rifle\nHauptmann Kurz: pistol", [RIFLEMAN, "Hauptmann “Kurz” pistol"], "“Hauptmann” is unknown"),
        ("Profile;Gear\nSchütze;rifle, special weapon", ["schuetze rifle special weapon"], "is unknown"),
        ("Profile;Type;Gear\nSchütze;Regular;rifle", [RIFLEMAN], "“Regular” has no place"),
        ("Schütze: rifle\nCommando: rifle, 18 pts", [RIFLEMAN, "commando rifle"], "belongs to another army"),
        ("Steiner\nKV-1", ["ge-steiner"], "“KV-1” is unknown"),
        ("1 Capo MP40\nSniper", ["Capo smg", "sniper"], "“Capo” is unknown"),
        ("Schütze x3, rifle, medic - 18 pts each", [RIFLEMAN] * 3, "more than one way"),
        ("Profile;Points\nSniper;28 each", ["sniper"], "says 28 points"),
        ("Riflemen: 2 Schützen, rifle", ["schuetze “Riflemen” rifle"] * 2, "is taken as a name"),
        ("Schütze;Fusil;6", [RIFLEMAN], "more than one way"),
        (
            "Name,Rank,Gear\nLenz,Schütze,Rifle\nLenz,Schütze,Knife",
            ["schuetze “Lenz” rifle knife"],
            "Line 4: Muster’s guess",
        ),
        ("5 Snipers\nBurnt = 160", ["sniper"] * 5, "says 160 points"),
        ("Gefreiter - 2IC - rifle - 20 pts", ["gefreiter 2IC rifle"], "“2IC” is unknown"),
        ("Schützen, 12 -- rifle", [RIFLEMAN] * 12, "more than one way"),
        ("Tile,Option\nFeldkommando,Artillery\nFeldkommando,Bluff", ["ge-feldkommando ge-artillery ge-bluff"], "guess"),
        ("Leutnant (SMG), gefrieter (rifle)\nTotal: 58", ["leutnant smg", "gefreiter rifle"], "is read as Gefreiter"),
        ("Medic x2", ["medic"] * 2, "makes 2 × Medic"),
        ("Schützen: rifles", [RIFLEMAN], "“Schützen” has no count"),
        ("Gefreiter\n3 Schützen: rifle", ["gefreiter", *[RIFLEMAN] * 3], "Gefreiter has no weapon"),
        ("Schütze: rifle, bayonet - 1 pt", ["schuetze rifle bayonet"], "says 1 points, but Muster counts 19"),
        ("Sergeant Colt, rifle", ["feldwebel “Colt” rifle"], "more than one way"),
        ("Leutnant: PM (9), pistolet (5)", ["leutnant smg pistol"], "prices SMG at 9, but Muster counts 8"),
        ("Leutnant (36): SMG", ["leutnant smg"], "says 36 points, but Muster counts 38"),
        ("Schütze: rifle\nTotal: 20 pts", [RIFLEMAN], "says 20 points, but Muster counts 18"),
        ("Schütze: rifle\nTotal: 2 men", [RIFLEMAN], "counts 2, but Muster finds 1"),
        ("Troops [40 pts]\nSchütze: rifle", [RIFLEMAN], "says 40 points, but Muster counts 18"),
        ("2 Schützen planqués: rifle", ["schuetze “planqués” rifle"] * 2, "“planqués” is taken as a name"),
        ("Schütze: fuzil de chasse", ["schuetze shotgun"], "“fuzil de chasse” is read as Shotgun"),
        ("2x Gefreitr: rifle", ["gefreiter rifle"] * 2, "“Gefreitr” is read as Gefreiter"),
        ("Leutnant: PM38", ["leutnant smg"], "“PM38” is read as SMG"),
        ("Gefreiter: MG42", ["gefreiter MG42"], "It could be: LMG, HMG"),
        ("Schütze: rifle (he lost his pistol yesterday)", [RIFLEMAN], "is kept as a note"),
        ("Schütze: rifle\nSoldat, fusil", [RIFLEMAN, RIFLEMAN], "more than one way"),
        ("Schütze - rifle, grenade x2 models", [f"{RIFLEMAN} grenade"] * 2, "guess"),
        ("Schütze: rifle\n4 soldiers", [RIFLEMAN], "counts 4, but Muster finds 0"),
        (
            "Leutnant et Feldwebel avec PM",
            ["leutnant", "feldwebel smg"],
            "took: Leutnant (leader) · Feldwebel with SMG",
        ),
        (
            "Gefreiter + 2 Schützen, tous au fusil",
            ["gefreiter rifle", RIFLEMAN, RIFLEMAN],
            "guess: Gefreiter with Rifle",
        ),
        (
            "Leutnant\nSchütze\nAll with rifles",
            ["leutnant rifle", RIFLEMAN],
            "Line 4: Muster’s guess: “rifles” is for every man",
        ),
        ("2 Schützen, 3 with rifles", [RIFLEMAN] * 2, "guess: 2 × Schütze with Rifle"),
        ("Rifle team: Gefreiter, Schütze", ["gefreiter rifle", RIFLEMAN], "Rifle · Schütze with Rifle"),
        ("Squad x2\n Sniper\n 2 Schützen\nSniper", ["sniper"] * 2 + ["schuetze"] * 4 + ["sniper"], "counted 2 times"),
        ("2 équipes de :\n- Sniper\n- Schütze: rifle", ["sniper", "sniper", RIFLEMAN, RIFLEMAN], "counted 2 times"),
        ("Squad (x2)\n Medic\n Schütze: rifle", ["medic", RIFLEMAN], "could mean 2 such teams"),
        ("Schütze: rifle\nOptional:\nSniper", [RIFLEMAN, "sniper"], "“Optional” leaves this open"),
        (
            "Schütze: rifle\nSi j’ai les points :\nSniper",
            [RIFLEMAN, "sniper"],
            "Line 3: Muster’s guess: this adds nothing",
        ),
        ("Leutnant: SMG or pistol", ["leutnant smg pistol"], "“or” leaves this open"),
        ("Leutnant: SMG, pistol?", ["leutnant smg pistol"], "“?” leaves this open"),
        ("Sniper\nFinally, two Schützen with rifles", ["sniper", RIFLEMAN, RIFLEMAN], "“Finally”"),
        ("Sniper\nEnsuite 2 Schützen avec fusil", ["sniper", RIFLEMAN, RIFLEMAN], "“Ensuite”"),
        ("Schütze: rifle\nSMGs:", [RIFLEMAN], "“SMGs” has no place"),
        ("~~Sniper~~\nSchütze: rifle", [RIFLEMAN], "struck out"),
        ("Leutnant with SMG, 2 Schützen with rifles. 80 points.", ["leutnant smg", RIFLEMAN, RIFLEMAN], "counts 74"),
        ("Panzergrenadiere I: Ammo, canon", ["ge-pzgr-1 canon ge-ammo"], "“canon” is unknown"),
        ("rifle\nSchütze", ["schuetze"], "“rifle” has no member or tile above it"),
        ("Schütze: rifle\nFallschirmjäger", [RIFLEMAN], "“Fallschirmjäger” is unknown"),
        ("Schütze: rifle\n  - Wurfmine", ["schuetze rifle Wurfmine"], "Line 3: “Wurfmine” is unknown"),
        ("Schütze: rifle\nI may give him a pistol one day", [RIFLEMAN], "passed over, though it mentions “pistol”"),
    ],
)
def test_a_doubt_is_said(lines, expected, note):
    imported = german(lines)
    assert entries(imported) == expected
    assert [note in said for said in doubts(imported)] == [True], imported.notes


@pytest.mark.parametrize(
    "note", ["http://example.com/a.jpg", "★★★", "record {3 kills}", "~~old~~ hand", "brave old man " * 120 + "still"]
)
def test_a_note_is_kept_as_it_is(note):
    assert [man.notes for man in german(f"Schütze: rifle\n> {note}\n" * 25).document.members] == [note] * 25


def test_a_leader_is_doubted_only_among_equals():
    assert german("Feldwebel: SMG\nLeutnant: SMG").notes == []
    assert german("Feldwebel: SMG\nFeldwebel: rifle").notes == [
        "Line 2: No leader is marked, so the senior hero leads: Feldwebel."
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("USSR\nSiberian Rifle Bn, 45\nBataillon Volga", ["ru-siberian", "ru-volga"]),
        ("Japon\nJoto Hei, fusil, mortier type 89 : 20", ["joto-hei rifle mortar"]),
        ("Britain\nPrivate 1st class: Bren", ["first-class automatic-rifle"]),
    ],
)
def test_a_name_may_be_shortened(text, expected):
    imported = read(text.encode())
    assert (entries(imported), imported.notes) == (expected, [])


def test_a_near_miss_may_end_as_a_plural_does():
    assert entries(read(b"USA\nPvt 2nd class: rifle")) == ["second-class rifle"]


def test_japanese_heroes_are_known_by_their_ranks():
    assert entries(read(b"Japon\nLieutenant\nSergent\nCaporal")) == ["chu-i", "gun-cho", "go-sho"]


def test_leader_as_a_heading_marks_the_man_below():
    members = german("Leader\nFeldwebel: SMG\nLeutnant: SMG").document.members
    assert [man.leader for man in members] == [True, False]


@pytest.mark.parametrize("words", ["Krause (chef de bande)", "Krause leads, with a pistol", "Krause, warband leader"])
def test_ways_to_mark_the_leader(words):
    imported = german(f"Leutnant: SMG\nFeldwebel {words}")
    assert [(man.name, man.leader) for man in imported.document.members] == [("", False), ("Krause", True)]
    assert imported.notes == []


@pytest.mark.parametrize("words", ["chargeur du bazooka", "servant du bazooka", "loads the bazooka"])
def test_a_loader_may_name_the_weapon(words):
    gunner, loader = german(f"Gefreiter: bazooka\nSchütze: rifle ({words})").document.members
    assert gunner.loader == loader.id


def test_valid_utf8_is_never_taken_for_another_encoding():
    assert entries(german("☐ Schütze “★ — ★”: rifle")) == ["schuetze “★ — ★” rifle"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Schütze\n" + "Hello!\n" * 3000, "too many lines"),
        ("Schütze\n" + "-\n" * 20_000, "too many lines"),
        ("Schütze: " + "rifle, " * 900, "more than a member"),
        ("Schütze: " + "rifle, " * 9000, "too many words"),
    ],
)
def test_too_much_is_refused(text, cause):
    with pytest.raises(NotAList, match=cause):
        german(text)


def test_talk_beside_a_member_is_said_to_be_passed_over():
    gloss = read(b"Germany\nLeutnant (leader): SMG, thanks for any advice").glosses[2]
    assert (gloss.cost, gloss.passed_over) == (38, True)
    assert "“thanks for any advice” is passed over" in gloss.meaning


@pytest.mark.parametrize(
    "line",
    [
        "2-4) Schütze, rifle",
        "2–4. Schützen: rifle",
        "2 à 4 : Schütze, fusil",
        "2-4) 3 x Schütze, rifle",
        "2-4) Schütze x3: rifle",
        "2) 3 Schützen, rifle",
    ],
)
def test_a_numbered_range_is_that_many_men(line):
    imported = german(f"1) Leutnant: SMG\n{line}\n5) Sniper")
    assert (entries(imported), doubts(imported)) == (["leutnant smg", *[RIFLEMAN] * 3, "sniper"], [])


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ("1) Leutnant: SMG\n2) Schütze: rifle, 18 pts\n5) Sniper, 30 pts", "Line 4: The numbering jumps to 5"),
        ("1 - Leutnant: SMG\n3 - Schütze: rifle", "Line 3: The numbering jumps to 3"),
        ("1-3) 2 Schützen: rifle", "Line 2: This counts 3, but Muster finds 2"),
        ("Leutnant: SMG\n2-4 Schütze: rifle", "Line 3: "),
        ("Leutnant: SMG\n(2-4) Schütze: rifle", "Line 3: "),
    ],
)
def test_numbering_that_does_not_fit_the_men_is_doubted(lines, note):
    assert note in " ".join(doubts(german(lines)))


def test_a_total_confirms_numbering_that_jumps():
    assert doubts(german("1) Leutnant: SMG\n3) Sniper\nTotal: 68")) == []


@pytest.mark.parametrize("gear", ["Equipment: ", "Equipment:\n- ", "  - "])
def test_a_cost_under_a_man_does_not_cut_off_his_gear(gear):
    imported = german(
        f"Leutnant\nCost: £38\n{gear}SMG\n\n2 x Schütze\nCost: £18 each\n{gear}rifle\n\nSniper\nCost: £30"
    )
    assert (entries(imported), doubts(imported)) == (["leutnant smg", RIFLEMAN, RIFLEMAN, "sniper"], [])


def test_a_wrong_cost_above_the_gear_is_noted():
    assert doubts(german("Leutnant\nCost: 40\nEquipment: SMG")) == [
        "Line 3: This says 40 points, but Muster counts 38."
    ]


def test_a_word_for_two_options_that_both_fit_is_a_doubt():
    imported = read(b"USSR\nShturmovye Gruppy with Flamer Group")
    assert [remark.line for remark in imported.remarks] == [2]
    assert [other.cost for other in imported.glosses[2].others] == [160]


@pytest.mark.parametrize(("price", "option"), [(75, "ru-assault-flamer"), (55, "ru-flamer-group")])
def test_a_price_tells_two_options_of_one_name_apart(price, option):
    imported = read(f"USSR\nShturmovye Gruppy (85pts) - Flamer Group ({price}pts)".encode())
    assert (entries(imported)[0].split()[1:], imported.notes) == ([option], [])


@pytest.mark.parametrize("gun", ["LMG (MG42)", "MG42 (LMG)", "LMG MG42"])
def test_a_gun_named_twice_is_the_one_that_both_words_mean(gun):
    imported = german(f"Gefreiter: {gun}")
    assert (entries(imported), doubts(imported)) == (["gefreiter lmg"], [])


@pytest.mark.parametrize("line", ["Schütze - Gewehr", "3 Schützen - Gewehr and a grenade each", "Schütze: Gewehr"])
def test_an_unknown_word_on_an_unarmed_man_offers_a_gun(line):
    (remark,) = german(f"Leutnant: SMG\n{line}").remarks
    assert (remark.word, remark.matches[0]) == ("Gewehr", "Rifle")


def test_a_sum_in_brackets_leads_to_the_price():
    assert german("Leutnant, SMG (30+8) 38 pts").notes == []
    assert doubts(german("Leutnant, SMG (30+8) 40 pts")) == ["Line 2: This says 40 points, but Muster counts 38."]
