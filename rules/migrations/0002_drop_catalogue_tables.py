"""The catalogue's tables hold nothing but the fixtures, which are loaded again after migrating."""

from django.db import migrations

# Each before those that it refers to.
TABLES = """
    Profile WarbandStarter Allowance Grant Limit PriceModifier Calling Copies Slot ArmyStarter WarbandFaction
    RollResult Item TileOption Tile WarbandRuling WarbandOption WarbandCheck Unit SetUp Scenario Rule RollTable
    Reinforcement Rank OrderKind MeleeClass Kind Hand Effect CampaignFigure Box BattleSize Band Badge ArmyRuling
    ArmyOption ArmyFaction ArmyCheck
""".split()  # noqa: SIM905


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [migrations.DeleteModel(name) for name in TABLES]
