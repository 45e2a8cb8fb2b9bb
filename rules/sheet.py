"""The computed list that every output reads, so that no two can disagree. Its strings are in the active language."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.catalogue import Catalogue, Described
from rules.document import Document
from rules.edits import Waive
from rules.findings import Finding, Result, Severity

# A longer note goes to the PDF's appendix.
SHORT_NOTE = 80
# The format has room for 40,000 faults, which no page could show.
MOST_REMARKS = 1000


@dataclass(frozen=True, slots=True)
class Gauge:
    label: str
    count: int
    most: int | None = None

    @property
    def over(self) -> bool:
        return self.count < 0 or (self.most is not None and self.count > self.most)

    @property
    def text(self) -> str:
        return str(self.count) if self.most is None else f"{self.count}/{self.most}"


@dataclass(frozen=True, slots=True)
class Remark:
    """A finding, worded."""

    code: str
    severity: Severity
    message: str
    member: str | None
    rule: str
    # The edit that waives it, where a house rule can.
    waiver: str
    # Each fix's label and edit, in the editor.
    fixes: tuple[tuple[str, str], ...] = ()
    explanation: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    """A rule in a few words."""

    id: str
    name: str
    text: str

    @classmethod
    def of(cls, row: Described) -> "Summary":
        return cls(row.id, str(row.name), str(row.text))


@dataclass(frozen=True, slots=True)
class Heading:
    """What every output says of a list, whatever the game."""

    title: str
    faction: str
    facts: tuple[str, ...]
    cost: int
    budget: int | None
    gauges: tuple[Gauge, ...]
    remarks: tuple[Remark, ...]
    house_rules: tuple[str, ...]
    packs: tuple[str, ...]
    has_house_rules: bool
    notes: str
    colour: str
    emblem: str
    errors: int
    warnings: int

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def left(self) -> int | None:
        return None if self.budget is None else self.budget - self.cost

    @property
    def over(self) -> bool:
        return self.budget is not None and self.cost > self.budget

    @property
    def long_note(self) -> bool:
        return len(self.notes) > SHORT_NOTE

    @property
    def verdict(self) -> str:
        if not self.legal:
            return _("Not legal")
        return _("Legal with house rules") if self.has_house_rules else _("Legal")

    @property
    def full_verdict(self) -> str:
        """With the warnings that a legal list still has."""
        if not (self.legal and (count := self.warnings)):
            return self.verdict
        warnings = ngettext("%(count)s warning", "%(count)s warnings", count) % {"count": count}
        return f"{self.verdict} · {warnings}"

    @property
    def points(self) -> str:
        if self.budget is None:
            return _("%(cost)s pts") % {"cost": self.cost}
        return _("%(cost)s / %(budget)s pts") % {"cost": self.cost, "budget": self.budget}

    def fielding(self, count: int, among: int, cost: int, gauges: Iterable[Gauge]) -> "Heading":
        """For a part of the list. The points and the verdict stay those of the whole."""
        fact = _("Fielding %(count)s of %(among)s, for %(cost)s pts") % {"count": count, "among": among, "cost": cost}
        return replace(self, facts=(*self.facts, fact), gauges=tuple(gauges))

    def remarks_on(self, entry_id: str) -> tuple[Remark, ...]:
        return tuple(remark for remark in self.remarks if remark.member == entry_id)


@dataclass(frozen=True, slots=True)
class Listing:
    """A member or a tile, in plain words."""

    id: str
    kind: str
    cost: int
    name: str = ""
    # What he has bought, one entry for each copy.
    goods: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}".strip()


@dataclass(frozen=True, slots=True)
class Measure:
    """A figure by which two lists compare. None where it does not apply to this one."""

    label: str
    value: int | None
    picture: str = ""


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that an edit can change, and that neither the heading nor a listing shows."""

    label: str
    value: object
    # The member or tile that it is about. His coming or going says enough.
    entry: str = ""
    # Its value in a sheet that lacks it.
    unset: object = 0


# By a key that is the same in every revision.
Details = dict[Hashable, Detail]


@dataclass(frozen=True)
class Sheet:
    heading: Heading
    result: Result

    def listings(self) -> list[Listing]:
        return []

    def line_up(self) -> list[tuple[str, str, str]]:
        """Those who could be left out of a game: each one's id, his name and what he brings."""
        return [(listing.id, listing.title, ", ".join(listing.goods)) for listing in self.listings()]

    def without(self, left_out: Collection[str]) -> "Sheet":
        """The list as it takes the field. Ids that it does not hold are passed over."""
        return self

    @property
    def composition(self) -> str:
        """What the list is made of, in one short line. Empty if the list is."""
        return ""

    def measures(self) -> dict[str, list[Measure]]:
        """Its figures, under their titles. A figure that is left out counts as nought."""
        return {}

    def counts(self) -> Details:
        """For the history, which gives the old value and the new."""
        return {}

    def aspects(self) -> Details:
        """For the history, which gives the label when two sheets have the key with different values."""
        return {}


def common_aspects(document: Document, listings: Iterable[Listing]) -> Details:
    titles = {listing.id: listing.title for listing in listings}
    aspects: Details = {
        ("pack", pack.id): Detail(_("House pieces updated: %(name)s") % {"name": name}, pack.model_dump())
        for pack, name in zip(document.packs, document.pack_names, strict=True)
    }
    for entry in document.entries:
        label = _("%(who)s: notes changed") % {"who": titles[entry.id]}
        aspects["notes", entry.id] = Detail(label, getattr(entry, "notes", ""))
    return aspects


def remark(finding: Finding, catalogue: Catalogue) -> Remark:
    check = catalogue.check_by_code[finding.code]
    waiver = str(Waive(check.id, True)) if check.waivable and finding.severity == "error" else ""
    name = str(check.name)
    text = str(check.text)
    return Remark(finding.code, finding.severity, finding.message, finding.member, name, waiver, explanation=text)


def remarks(result: Result, catalogue: Catalogue) -> tuple[Remark, ...]:
    """One for each finding, in order. Past the most that are shown, the last stands for all the rest."""
    shown = [remark(finding, catalogue) for finding in result.findings[:MOST_REMARKS]]
    if (more := len(result.findings) - MOST_REMARKS) > 0:
        message = _("Remarks not shown: %(count)s. Mend those above first.") % {"count": more + 1}
        shown[-1] = replace(shown[-1], message=message, member=None, waiver="")
    return tuple(shown)


def heading(
    document: Document,
    catalogue: Catalogue,
    result: Result,
    *,
    untitled: str,
    budget: int | None,
    gauges: Iterable[Gauge],
    facts: Iterable[str] = (),
) -> Heading:
    options = (str(option.name) for option in catalogue.options if option.id in document.options)
    waived = tuple(str(check.name) for check in catalogue.checks if check.waivable and check.id in document.waive)
    faction = next((row for row in catalogue.factions if row.id == document.faction), None)
    return Heading(
        title=document.name.strip() or untitled,
        faction=catalogue.faction_name(document.faction),
        facts=(*facts, *options),
        cost=result.cost,
        budget=budget,
        gauges=tuple(gauges),
        remarks=remarks(result, catalogue),
        house_rules=waived,
        packs=document.pack_names,
        has_house_rules=bool(waived) or any(pack.is_house_rule for pack in document.packs),
        notes=document.notes,
        colour=faction.colour if faction else "",
        emblem=faction.emblem if faction else "",
        errors=len(result.errors),
        warnings=sum(finding.severity == "warning" for finding in result.findings),
    )
