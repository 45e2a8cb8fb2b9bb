"""The open member's panel: what he can take, and why not the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Judge, Verdict, held, judged
from rules.edits import AnyEdit, Move
from rules.findings import Finding
from rules.memory import remembered
from rules.warband import edits, figures
from rules.warband.campaign.edits import SetRecord
from rules.warband.catalogue import Item, Rule, WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.faction_index import Roll
from rules.warband.force import Band, Trooper
from rules.warband.permissions import refusal
from rules.warband.ui import campaign_choices

WarbandJudge = Judge[Warband, WarbandCatalogue]


@dataclass(frozen=True, slots=True)
class Group:
    key: str
    name: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Panel:
    """The open member's controls."""

    id: str
    name: str
    notes: str
    profile: str
    profiles: tuple[tuple[str, str], ...]
    groups: tuple[Group, ...]
    aside: tuple[Choice, ...]
    bare_comrades: int
    # In a campaign: each figure's label, field and value.
    figures: tuple[tuple[str, str, int], ...]
    edits: tuple[tuple[str, str], ...]

    @property
    def edit(self) -> dict[str, str]:
        return dict(self.edits)


def never_open(trooper: Trooper, goods: Item | Rule, band: Band, edit: AnyEdit) -> Verdict | None:
    """Half the catalogue is closed to a profile whatever its band holds. Asking that one rule spares a whole check."""
    code = "gear-not-allowed" if isinstance(goods, Item) else "skill-not-allowed"
    if goods.id in trooper.kit.post.goods or code in band.document.waive:
        return None
    wording = refusal(band, trooper, goods)
    return Judge.verdict(edit, [Finding(code, wording)], 0) if wording else None


@remembered(128)
def price_list(roll: Roll, profile: str, _language: str) -> dict[str, list[tuple[Item, Choice]]]:
    """By kind of item."""
    post = roll.posts[profile]
    listed: dict[str, list[tuple[Item, Choice]]] = {kind: [] for kind in roll.kinds}
    for item in roll.items.values():
        detail = figures.in_brief(item, post.profile.strength)
        plain = Choice(item.id, str(item.name), price=post.prices[item.id], list_price=item.price, detail=detail)
        listed[item.kind].append((item, plain))
    return listed


def item_choices(trooper: Trooper, item: Item, plain: Choice, band: Band, judge: WarbandJudge) -> Iterator[Choice]:
    """One button for each copy held, and one for the next. A second of a kind that he carries one of is set aside."""
    kit, member, kind = trooper.kit, trooper.member.id, band.roll.kinds[item.kind]
    bought, free = kit.bought(item.id), item.id in kit.post.free_gear
    if free:
        yield plain._replace(key=f"{item.id}-free", taken=True, free=True)
    for copy in range(bought):
        yield held(plain._replace(key=f"{item.id}-{copy}"), edits.SetGear(member, item.id, bought - 1))

    plain = plain._replace(key=f"{item.id}-{bought}")
    if bought or free:
        if kind.stacks or "carry-limit" in band.document.waive:
            yield judged(plain, judge(edits.SetGear(member, item.id, bought + 1)))
        return
    if barred := never_open(trooper, item, band, edits.SetGear(member, item.id, 1)):
        yield judged(plain, barred)
        return
    rivals = [other.item for other in kit.gear if other.item.kind == item.kind and not other.free]
    verdict = judge(edits.SetGear(member, item.id, 1))
    if kind.exclusive and len(rivals) == 1 and verdict.state == "warning":
        yield judged(plain, judge(edits.SetGear(member, item.id, 1, replacing=rivals[0].id)))
        second = _("%(item)s, as a second one") % {"item": item.name}
        yield judged(plain._replace(key=f"{item.id}-second", name=second), verdict)
    else:
        yield judged(plain, verdict)


def skill_choices(trooper: Trooper, band: Band, judge: WarbandJudge) -> Iterator[Choice]:
    member = trooper.member
    for skill in band.roll.skills.values():
        plain = Choice(f"skill-{skill.id}", str(skill.name), price=skill.price, list_price=skill.price)
        if skill.id in member.skills:
            yield held(plain, edits.SetSkill(member.id, skill.id, False))
        else:
            swap = len(trooper.kit.skills) == 1 and "skill-limit" not in band.document.waive
            replacing = trooper.kit.skills[0].id if swap else None
            edit = edits.SetSkill(member.id, skill.id, True, replacing)
            yield judged(plain, never_open(trooper, skill, band, edit) or judge(edit))


def formation_choices(trooper: Trooper, band: Band, judge: WarbandJudge) -> Iterator[Choice]:
    member, roll = trooper.member, band.roll
    formation, price = roll.formation(band.document.options), roll.formation_skill_price
    own = [] if member.formation_skill is None else [member.formation_skill]
    for index, skill in enumerate(dict.fromkeys([*(formation.skills if formation else ()), *own])):
        name = str(roll.rules[skill].name) if skill in roll.rules else skill
        plain = Choice(f"formation-{index}", name, price=price, list_price=price)
        if skill == member.formation_skill:
            yield held(plain, edits.SetFormationSkill(member.id))
        else:
            yield judged(plain, judge(edits.SetFormationSkill(member.id, skill)))


def loader_choices(trooper: Trooper, band: Band, judge: WarbandJudge) -> Iterator[Choice]:
    member, crewed = trooper.member, "crewed" in trooper.kit.gear_tags
    if member.loader is not None and band.trooper(member.loader) is None:
        yield held(Choice("loader-gone", _("Someone who is not in the band")), edits.SetLoader(member.id))
    for other in band.troopers:
        plain = Choice(f"loader-{other.number}", str(other))
        if other.member.id == member.loader:
            yield held(plain, edits.SetLoader(member.id))
        elif crewed and other is not trooper:
            choice = judged(plain, judge(edits.SetLoader(member.id, other.member.id)))
            yield choice._replace(name=_("Loader: %(name)s") % {"name": other}) if choice.state == "aside" else choice


def leader_choice(member: Member, judge: WarbandJudge) -> Choice:
    plain = Choice("leader", _("Leads the band"))
    if member.leader:
        return held(plain, edits.SetLeader(member.id, False))
    return judged(plain, judge(edits.SetLeader(member.id, True)))


def unknown_choices(trooper: Trooper) -> Iterator[Choice]:
    member = trooper.member.id
    for index, name in enumerate(trooper.kit.unknown_gear):
        yield held(Choice(f"unknown-gear-{index}", name), edits.SetGear(member, name, 0))
    for index, name in enumerate(trooper.kit.unknown_skills):
        yield held(Choice(f"unknown-skill-{index}", name), edits.SetSkill(member, name, False))


def groups(trooper: Trooper, band: Band, judge: WarbandJudge) -> Iterator[Group]:
    yield Group("unknown", _("Not in the catalogue"), tuple(unknown_choices(trooper)))
    yield Group("leader", _("Command"), (leader_choice(trooper.member, judge),))
    yield Group("record", _("His record"), tuple(campaign_choices.record_choices(trooper, band)))
    yield Group("issue", _("Take from the stash"), tuple(campaign_choices.from_the_stash(trooper, band, judge)))
    yield Group("stow", _("Put in the stash"), tuple(campaign_choices.to_the_stash(trooper, band)))
    for kind, items in price_list(band.roll, trooper.member.profile, get_language()).items():
        choices = [choice for item, plain in items for choice in item_choices(trooper, item, plain, band, judge)]
        yield Group(kind, str(band.roll.kinds[kind].name), tuple(choices))
    yield Group("loader", _("Loader"), tuple(loader_choices(trooper, band, judge)))
    yield Group("skills", _("Skill"), tuple(skill_choices(trooper, band, judge)))
    yield Group("formation", _("Formation skill"), tuple(formation_choices(trooper, band, judge)))


def out_of_the_way(choice: Choice) -> bool:
    return choice.state == "aside" or choice.key.endswith("-second")


def record_fields(member: Member) -> tuple[tuple[str, str, int], ...]:
    return (
        (_("Experience"), SetRecord(member.id, "experience", None).field, member.record.experience),
        (_("Games to miss"), SetRecord(member.id, "misses", None).field, member.record.misses),
    )


def panel(member: Member, band: Band, judge: WarbandJudge) -> Panel:
    trooper = band.trooper(member.id)
    every = list(groups(trooper, band, judge)) if trooper else []
    shown = (replace(group, choices=tuple(c for c in group.choices if not out_of_the_way(c))) for group in every)
    profiles = {name: str(post.profile.name) for name, post in band.roll.posts.items()}
    actions = {
        "name": edits.NameMember(member.id, "").field,
        "notes": edits.SetMemberNotes(member.id, "").field,
        "profile": edits.SetProfile(member.id, "").field,
        "suggest": str(edits.SuggestNames(member.id)),
        "alike": str(edits.EquipAlike(member.id)),
        "duplicate": str(edits.Duplicate(member.id)),
        "up": str(Move(member.id, -1)),
        "down": str(Move(member.id, 1)),
        "dismiss": str(edits.Dismiss(member.id)),
    }
    return Panel(
        id=member.id,
        name=member.name,
        notes=member.notes,
        profile=member.profile,
        profiles=tuple(({member.profile: member.profile} | profiles if not trooper else profiles).items()),
        groups=tuple(group for group in shown if group.choices),
        aside=tuple(choice for group in every for choice in group.choices if out_of_the_way(choice)),
        bare_comrades=len(edits.bare_comrades(band.document, member)) if member.gear else 0,
        figures=record_fields(member) if band.document.stage == "campaign" else (),
        edits=tuple(actions.items()),
    )
