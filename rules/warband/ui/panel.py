"""The open member's panel: what he can take, and why not the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Judge, Verdict, held, judged
from rules.caches import cache_per_owner
from rules.edits import AnyEdit, Move
from rules.findings import Finding
from rules.warband import edits, figures
from rules.warband.campaign.edits import SetRecord
from rules.warband.catalogue import Item, Rule, WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force, Trooper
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


def never_open(trooper: Trooper, goods: Item | Rule, force: Force, edit: AnyEdit) -> Verdict | None:
    """Half the catalogue is closed to a profile whatever its band holds. Asking that one rule spares a whole check."""
    code = "gear-not-allowed" if isinstance(goods, Item) else "skill-not-allowed"
    if goods.id in trooper.kit.post.goods or code in force.document.waive:
        return None
    wording = refusal(force, trooper, goods)
    return Judge.verdict(edit, [Finding(code, wording)], 0) if wording else None


@cache_per_owner(lru_cache(32))
def price_list(index: FactionIndex, profile: str, _language: str) -> dict[str, list[tuple[Item, Choice]]]:
    """Every item at this profile's price, by kind."""
    post = index.posts[profile]
    listed: dict[str, list[tuple[Item, Choice]]] = {kind: [] for kind in index.kinds}
    for item in index.items.values():
        detail = figures.in_brief(item, post.profile.strength)
        plain = Choice(item.id, str(item.name), price=post.prices[item.id], list_price=item.price, detail=detail)
        listed[item.kind].append((item, plain))
    return listed


def item_choices(trooper: Trooper, item: Item, plain: Choice, force: Force, judge: WarbandJudge) -> Iterator[Choice]:
    """One button for each copy held, and one for the next. A second of a kind that he carries one of is set aside."""
    kit, member, kind = trooper.kit, trooper.member.id, force.index.kinds[item.kind]
    bought, free = kit.bought(item.id), item.id in kit.post.free_gear
    if free:
        yield plain._replace(key=f"{item.id}-free", taken=True, free=True)
    for copy in range(bought):
        yield held(plain._replace(key=f"{item.id}-{copy}"), edits.SetGear(member, item.id, bought - 1))

    plain = plain._replace(key=f"{item.id}-{bought}")
    if bought or free:
        if kind.stacks or "carry-limit" in force.document.waive:
            yield judged(plain, judge(edits.SetGear(member, item.id, bought + 1)))
        return
    if barred := never_open(trooper, item, force, edits.SetGear(member, item.id, 1)):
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


def skill_choices(trooper: Trooper, force: Force, judge: WarbandJudge) -> Iterator[Choice]:
    member = trooper.member
    for skill in force.index.skills.values():
        plain = Choice(f"skill-{skill.id}", str(skill.name), price=skill.price, list_price=skill.price)
        if skill.id in member.skills:
            yield held(plain, edits.SetSkill(member.id, skill.id, False))
        else:
            swap = len(trooper.kit.skills) == 1 and "skill-limit" not in force.document.waive
            replacing = trooper.kit.skills[0].id if swap else None
            edit = edits.SetSkill(member.id, skill.id, True, replacing)
            yield judged(plain, never_open(trooper, skill, force, edit) or judge(edit))


def formation_choices(trooper: Trooper, force: Force, judge: WarbandJudge) -> Iterator[Choice]:
    member, index = trooper.member, force.index
    formation, price = index.formation(force.document.options), index.formation_skill_price
    own = [] if member.formation_skill is None else [member.formation_skill]
    for position, skill in enumerate(dict.fromkeys([*(formation.skills if formation else ()), *own])):
        name = str(index.rules[skill].name) if skill in index.rules else skill
        plain = Choice(f"formation-{position}", name, price=price, list_price=price)
        if skill == member.formation_skill:
            yield held(plain, edits.SetFormationSkill(member.id))
        else:
            yield judged(plain, judge(edits.SetFormationSkill(member.id, skill)))


def loader_choices(trooper: Trooper, force: Force, judge: WarbandJudge) -> Iterator[Choice]:
    member, crewed = trooper.member, "crewed" in trooper.kit.gear_tags
    if member.loader is not None and force.trooper(member.loader) is None:
        yield held(Choice("loader-gone", _("Someone who is not in the band")), edits.SetLoader(member.id))
    for other in force.troopers:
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
    for position, name in enumerate(trooper.kit.unknown_gear):
        yield held(Choice(f"unknown-gear-{position}", name), edits.SetGear(member, name, 0))
    for position, name in enumerate(trooper.kit.unknown_skills):
        yield held(Choice(f"unknown-skill-{position}", name), edits.SetSkill(member, name, False))


def groups(trooper: Trooper, force: Force, judge: WarbandJudge) -> Iterator[Group]:
    yield Group("unknown", _("Not in the catalogue"), tuple(unknown_choices(trooper)))
    yield Group("leader", _("Command"), (leader_choice(trooper.member, judge),))
    yield Group("record", _("His record"), tuple(campaign_choices.record_choices(trooper, force)))
    yield Group("issue", _("Take from the stash"), tuple(campaign_choices.from_the_stash(trooper, force, judge)))
    yield Group("stow", _("Put in the stash"), tuple(campaign_choices.to_the_stash(trooper, force)))
    for kind, items in price_list(force.index, trooper.member.profile, get_language()).items():
        choices = [choice for item, plain in items for choice in item_choices(trooper, item, plain, force, judge)]
        yield Group(kind, str(force.index.kinds[kind].name), tuple(choices))
    yield Group("loader", _("Loader"), tuple(loader_choices(trooper, force, judge)))
    yield Group("skills", _("Skill"), tuple(skill_choices(trooper, force, judge)))
    yield Group("formation", _("Formation skill"), tuple(formation_choices(trooper, force, judge)))


def out_of_the_way(choice: Choice) -> bool:
    return choice.state == "aside" or choice.key.endswith("-second")


def record_fields(member: Member) -> tuple[tuple[str, str, int], ...]:
    return (
        (_("Experience"), SetRecord(member.id, "experience", None).field, member.record.experience),
        (_("Games to miss"), SetRecord(member.id, "misses", None).field, member.record.misses),
    )


def panel(member: Member, force: Force, judge: WarbandJudge) -> Panel:
    trooper = force.trooper(member.id)
    every = list(groups(trooper, force, judge)) if trooper else []
    shown = (replace(group, choices=tuple(c for c in group.choices if not out_of_the_way(c))) for group in every)
    profiles = {name: str(post.profile.name) for name, post in force.index.posts.items()}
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
        bare_comrades=len(edits.bare_comrades(force.document, member)) if member.gear else 0,
        figures=record_fields(member) if force.document.stage == "campaign" else (),
        edits=tuple(actions.items()),
    )
