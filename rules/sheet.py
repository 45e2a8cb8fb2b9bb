"""The computed list that every output reads, so that no two can disagree. Its strings are in the active language."""

import re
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
    """A count shown beside a list's points, with its limit if it has one."""

    label: str
    count: int
    most: int | None = None
    # It counts a part of the gauge before it, as in "Of which special".
    is_part: bool = False

    @property
    def over(self) -> bool:
        """Whether the count is negative or past its limit."""
        return self.count < 0 or (self.most is not None and self.count > self.most)

    @property
    def text(self) -> str:
        """The count as it is shown, such as "3" or "3/15"."""
        return str(self.count) if self.most is None else f"{self.count}/{self.most}"


@dataclass(frozen=True, slots=True)
class Remark:
    """A finding as a page shows it, with its message in the active language."""

    code: str
    severity: Severity
    message: str
    member: str | None
    rule: str
    # The edit that waives it, where a house rule can.
    waiver: str
    # In the editor, these are each fix's label and edit.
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
        """Summarise a catalogue row in the active language."""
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
    # The id of the photo at the head of the list, if it has one.
    banner: str = ""
    # How many of its members or tiles are painted. It is None until one is.
    painted: Gauge | None = None

    @property
    def headline(self) -> str:
        """The title for large type, where the number that ends "Adler, variant 2" must not wrap alone."""
        return re.sub(r"(, \w+) (\d+)$", "\\1\N{NO-BREAK SPACE}\\2", self.title)

    @property
    def totals(self) -> list[str]:
        """The gauges as running text, which has no use for a part that is nought."""
        return [f"{gauge.label} {gauge.text}" for gauge in self.gauges if gauge.count or not gauge.is_part]

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def left(self) -> int | None:
        """The points left to spend, or None with no budget."""
        return None if self.budget is None else self.budget - self.cost

    @property
    def over(self) -> bool:
        """Whether the list costs more than its budget."""
        return self.budget is not None and self.cost > self.budget

    @property
    def long_note(self) -> bool:
        """Whether the list's note is long enough to go to the PDF's appendix."""
        return len(self.notes) > SHORT_NOTE

    @property
    def verdict(self) -> str:
        """The words that say whether the list is legal."""
        if not self.legal:
            return _("Not legal")
        return _("Legal with house rules") if self.has_house_rules else _("Legal")

    @property
    def full_verdict(self) -> str:
        """The verdict, followed by the number of warnings if a legal list has any."""
        if not (self.legal and (count := self.warnings)):
            return self.verdict
        warnings = ngettext("%(count)s warning", "%(count)s warnings", count) % {"count": count}
        return f"{self.verdict} · {warnings}"

    @property
    def points(self) -> str:
        """The cost against the budget, as in "180 / 200 pts"."""
        if self.budget is None:
            return _("%(cost)s pts") % {"cost": self.cost}
        return _("%(cost)s / %(budget)s pts") % {"cost": self.cost, "budget": self.budget}

    def fielding(self, count: int, among: int, cost: int, gauges: Iterable[Gauge]) -> "Heading":
        """Return the heading for fielding `count` entries out of `among`. It keeps the whole list's verdict."""
        fact = _("Fielding %(count)s of %(among)s, for %(cost)s pts") % {"count": count, "among": among, "cost": cost}
        return replace(self, facts=(*self.facts, fact), gauges=tuple(gauges))

    def remarks_on(self, entry_id: str) -> tuple[Remark, ...]:
        """Return the remarks about one member or tile."""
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
    photo: str = ""
    painted: bool = False

    @property
    def title(self) -> str:
        """The entry's profile or tile, followed by its name."""
        return f"{self.kind} {self.name}".strip()


@dataclass(frozen=True, slots=True)
class Highlight:
    """A tile, a member or several alike, in the few words that a list's picture has room for."""

    title: str
    details: tuple[str, ...]
    # The cost of them all.
    cost: int
    picture: str
    photo: str
    count: int = 1
    # It is a hero's.
    leads: bool = False


@dataclass(frozen=True, slots=True)
class Measure:
    """A figure by which two lists compare. Its value is None where it does not apply to this list."""

    label: str
    value: int | None
    picture: str = ""


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that an edit can change, and that neither the heading nor a listing shows."""

    label: str
    value: object
    # This is the id of the member or tile that it is about. It is not reported when he joins or leaves.
    entry: str = ""
    # This stands for its value in a sheet that lacks it.
    unset: object = 0


# Each detail's key is the same in every revision of a list.
Details = dict[Hashable, Detail]


@dataclass(frozen=True)
class Sheet:
    """A list computed for reading. Each game subclasses it, and every page and export is drawn from it."""

    heading: Heading
    result: Result

    def listings(self) -> list[Listing]:
        """List the members or tiles in plain words."""
        return []

    def highlights(self) -> list[Highlight]:
        """List the members or tiles for the list's picture."""
        return []

    def line_up(self) -> list[tuple[str, str, str]]:
        """List the entries that could be left out of a game, each as its id, its name and what it brings."""
        return [(listing.id, listing.title, ", ".join(listing.goods)) for listing in self.listings()]

    def without(self, left_out: Collection[str]) -> "Sheet":
        """Return the sheet without the entries that stay out of a game. Unknown ids are ignored."""
        return self

    @property
    def rules(self) -> list[Summary]:
        """The summaries of the rules that the list uses."""
        return []

    @property
    def composition(self) -> str:
        """What the list is made of, in one short line. It is empty for an empty list."""
        return ""

    def measures(self) -> dict[str, list[Measure]]:
        """Return the figures by which lists are compared, grouped by title. A missing figure counts as zero."""
        return {}

    def counts(self) -> Details:
        """Return the values whose changes the history shows as "old → new"."""
        return {}

    def aspects(self) -> Details:
        """Return the values whose changes the history shows by their label alone."""
        return {}


def list_common_aspects(document: Document, listings: Iterable[Listing]) -> Details:
    """Return the aspects that every game's sheet has: each pack's content and each entry's notes."""
    titles = {listing.id: listing.title for listing in listings}
    aspects: Details = {
        ("pack", pack.id): Detail(_("House pieces updated: %(name)s") % {"name": name}, pack.model_dump())
        for pack, name in zip(document.packs, document.pack_names, strict=True)
    }
    for entry in document.entries:
        label = _("%(who)s: notes changed") % {"who": titles[entry.id]}
        aspects["notes", entry.id] = Detail(label, getattr(entry, "notes", ""))
    return aspects


def word_finding(finding: Finding, catalogue: Catalogue) -> Remark:
    """Turn a finding into a remark, with its rule's name and the edit that waives it."""
    check = catalogue.check_by_code[finding.code]
    waiver = str(Waive(check.id, True)) if check.waivable and finding.severity == "error" else ""
    name = str(check.name)
    text = str(check.text)
    return Remark(finding.code, finding.severity, finding.message, finding.member, name, waiver, explanation=text)


def word_findings(result: Result, catalogue: Catalogue) -> tuple[Remark, ...]:
    """Turn a result's findings into remarks. If there are too many, the last says how many are not shown."""
    shown = [word_finding(finding, catalogue) for finding in result.findings[:MOST_REMARKS]]
    if (more := len(result.findings) - MOST_REMARKS) > 0:
        message = _("Remarks not shown: %(count)s. Fix those above first.") % {"count": more + 1}
        shown[-1] = replace(shown[-1], message=message, member=None, waiver="")
    return tuple(shown)


def count_painted(document: Document) -> Gauge | None:
    """Count a list's painted members or tiles among them all, if it has any."""
    count = sum(entry.painted for entry in document.entries)
    return Gauge(ngettext("painted", "painted", count), count, len(document.entries)) if count else None


def build_heading(
    document: Document,
    catalogue: Catalogue,
    result: Result,
    *,
    untitled: str,
    budget: int | None,
    gauges: Iterable[Gauge],
    facts: Iterable[str] = (),
) -> Heading:
    """Build a sheet's heading from the list, its check's result, and the game's own gauges and facts."""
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
        remarks=word_findings(result, catalogue),
        house_rules=waived,
        packs=document.pack_names,
        has_house_rules=bool(waived) or any(pack.is_house_rule for pack in document.packs),
        notes=document.notes,
        colour=faction.colour if faction else "",
        emblem=faction.emblem if faction else "",
        errors=result.tally.errors,
        warnings=result.tally.warnings,
        banner=document.banner or "",
        painted=count_painted(document),
    )
