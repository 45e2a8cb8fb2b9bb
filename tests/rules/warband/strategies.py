from hypothesis import strategies as st

from rules.warband.faction_index import index_of
from rules.warband.game import WARBAND
from tests.lists import warband

CATALOGUE = WARBAND.read_fixtures()


@st.composite
def warbands(draw, most=6):
    """Any faction, and all manner of mistakes."""
    index = index_of(CATALOGUE, draw(st.sampled_from([faction.id for faction in CATALOGUE.factions])))
    member = st.fixed_dictionaries(
        {
            "profile": st.sampled_from([*index.faction_profiles, *index.faction_profiles, "piper", "ninja"]),
            "gear": st.lists(st.sampled_from([*index.items, "laser"]), max_size=4),
        },
        optional={
            "leader": st.booleans(),
            "skills": st.lists(st.sampled_from([*index.skills, "flying"]), max_size=2),
            "formation_skill": st.sampled_from([None, "scout", "nimble", "flying"]),
            "loader": st.sampled_from([None, "m1", "m2", "m3", "gone"]),
        },
    )
    return warband(
        index.faction.id,
        *draw(st.lists(member, max_size=most)),
        options=draw(st.lists(st.sampled_from([*(row.id for row in CATALOGUE.options), "jetpacks"]), max_size=2)),
        stage=draw(st.sampled_from(["founding", "campaign"])),
        year=draw(st.sampled_from([None, 1942, 1944])),
    )
