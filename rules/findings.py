"""What a check reports."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import Document

Severity = Literal["error", "warning", "waived"]


class Bearing(Enum):
    """What an error means for a choice that would cause it."""

    PASSING = auto()  # the budget, or a companion that can be added next
    COUNT = auto()
    FORBIDDEN = auto()


@dataclass(slots=True)
class Finding:
    code: str
    # Worded only when shown: the editor runs dozens of checks for each page, and reads few of their messages.
    wording: Callable[[], str]
    member: str | None = None
    # With the code, it tells this finding from the others before and after an edit.
    subject: tuple[object, ...] = ()
    excess: int = 1
    bearing: Bearing = Bearing.FORBIDDEN
    severity: Severity = "error"
    # Its excess is in points.
    overspent: bool = False

    @property
    def message(self) -> str:
        return self.wording()

    @property
    def key(self) -> tuple[object, ...]:
        return (self.code, *self.subject)


@dataclass(frozen=True, slots=True)
class Result:
    cost: int
    findings: tuple[Finding, ...]
    # The game's own figures, under their names in the API.
    figures: Mapping[str, Any] = field(default_factory=dict)
    packs: tuple[str, ...] = ()

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def legal(self) -> bool:
        return not self.errors

    def as_json(self) -> dict[str, Any]:
        findings = [
            {"code": finding.code, "severity": finding.severity, "message": finding.message, "member": finding.member}
            for finding in self.findings
        ]
        packs = {"packs": list(self.packs)} if self.packs else {}
        return {"legal": self.legal, "cost": self.cost, **self.figures, **packs, "findings": findings}


def say(message: str, **values: object) -> Callable[[], str]:
    """Defers the translation of a message marked with `gettext_noop`."""
    return lambda: _(message) % values


def graded(findings: Iterable[Finding], document: Document, catalogue: Catalogue) -> tuple[Finding, ...]:
    """Gives each finding its rule's severity, or `waived`. Errors come first."""
    found = list(findings)
    checks = catalogue.check_by_code
    for finding in found:
        check = checks[finding.code]
        finding.severity = "waived" if check.waivable and finding.code in document.waive else check.severity
    return tuple(sorted(found, key=lambda finding: finding.severity != "error"))


def over_budget(cost: int, budget: int | None) -> Iterable[Finding]:
    if budget is not None and cost > budget:
        values = {"cost": cost, "budget": budget, "excess": cost - budget}
        yield Finding(
            "over-budget",
            lambda: _("This comes to %(cost)s points: %(excess)s over the budget of %(budget)s.") % values,
            excess=cost - budget,
            bearing=Bearing.PASSING,
            overspent=True,
        )


def unknown_settings(document: Document, catalogue: Catalogue) -> Iterable[Finding]:
    def unknown(name: str, message: Callable[[], str], kind: str) -> Finding:
        return Finding("unknown-id", lambda: message() % {"id": name}, subject=(None, kind, name))

    if all(faction.id != document.faction for faction in catalogue.factions):
        yield unknown(document.faction, lambda: _("The faction “%(id)s” is not in the catalogue."), "faction")
    for name in dict.fromkeys(document.options):
        if all(option.id != name for option in catalogue.options):
            yield unknown(name, lambda: _("The option “%(id)s” is not in the catalogue."), "option")
