from hypothesis import strategies as st

from tests.armies import CATALOGUE, army


@st.composite
def armies(draw, catalogue=CATALOGUE, most=4):
    """Either army or an alliance, and all manner of mistakes."""
    faction = draw(st.sampled_from(["ussr", "germany"]))
    own_tiles = [row.id for row in catalogue.tiles if row.faction == faction]
    own_options = [row.id for row in catalogue.tile_options if row.faction == faction]
    placed = st.fixed_dictionaries(
        {
            "tile": st.sampled_from([*own_tiles, "ru-volga", "ge-pzgr-1", "ufo"]),
            "slots": st.lists(st.none() | st.sampled_from([*own_options, "ge-ammo", "ru-t34", "laser"]), max_size=5),
        },
        optional={"player": st.sampled_from(["p1", "p2", "gone"])},
    )
    factions = draw(st.sampled_from([(), (), (), (faction, faction), ("ussr", "germany", faction)]))
    return army(
        faction,
        *draw(st.lists(placed, max_size=most)),
        players=[{"id": f"p{n}", "faction": ally} for n, ally in enumerate(factions, 1)],
        options=draw(st.lists(st.sampled_from(["tournament", "historical", "jetpacks"]), max_size=2)),
    )
