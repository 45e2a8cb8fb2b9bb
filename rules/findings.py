"""What a check reports."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, Literal, Self

from django.utils.translation import gettext as _
from typing_extensions import TypeVar

Severity = Literal["error", "warning", "waived"]
# What a finding is about: a named tuple, whose fields the rule's remedies read.
S = TypeVar("S", default=Any)


class Bearing(Enum):
    """What an error means for a choice that would cause it."""

    PASSING = auto()  # the budget, or a companion that can be added next
    COUNT = auto()
    FORBIDDEN = auto()


@dataclass(slots=True)
class Finding(Generic[S]):
    code: str
    # Worded only when shown: the editor runs dozens of checks for each page, and reads few of their messages.
    wording: Callable[[], str]
    member: str | None = None
    subject: S = None  # type: ignore[assignment]
    excess: int = 1
    bearing: Bearing = Bearing.FORBIDDEN
    severity: Severity = "error"
    # Its excess is in points.
    overspent: bool = False
    # Those that its rule declares.
    remedies: Callable[..., Any] | None = None

    @property
    def message(self) -> str:
        return self.wording()

    @property
    def key(self) -> tuple[object, ...]:
        """Tells this finding from the others, before and after an edit."""
        return self.code, type(self.subject), self.subject or self.member


@dataclass(frozen=True, slots=True)
class Result:
    cost: int
    findings: tuple[Finding, ...]
    # The game's own figures, under their names in the API.
    figures: Mapping[str, Any] = field(default_factory=dict)
    packs: tuple[str, ...] = ()
    # What was checked, which remedies read and the check of an edited list builds on.
    force: Any = field(default=None, compare=False, repr=False)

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

    def without(self, codes: Collection[str]) -> Self:
        return replace(self, findings=tuple(finding for finding in self.findings if finding.code not in codes))

    def as_recorded(self, record: Mapping[str, Any]) -> Self:
        """With the verdict of another day in place of its own. `record` is that day's `as_json`."""
        # A record has no subjects, so those that still apply are borrowed.
        subjects = {(finding.code, finding.member, finding.message): finding.subject for finding in self.findings}
        findings = (
            Finding(
                old["code"],
                partial(str, old["message"]),
                old["member"],
                subjects.get((old["code"], old["member"], old["message"])),
                severity=old["severity"],
            )
            for old in record["findings"]
        )
        figures = {name: record.get(name, figure) for name, figure in self.figures.items()}
        return replace(self, cost=record["cost"], findings=tuple(findings), figures=figures)


def say(message: str, **values: object) -> Callable[[], str]:
    """Defers the translation of a message marked with `gettext_noop`."""
    return lambda: _(message) % values


def breach(
    wording: Callable[[], str],
    subject: S = None,  # type: ignore[assignment]
    *,
    member: str | None = None,
    excess: int = 1,
    bearing: Bearing = Bearing.FORBIDDEN,
) -> Finding[S]:
    """A validator's finding. The rulebook gives it its rule's code."""
    return Finding("", wording, member, subject, excess, bearing)


def overspending(wording: Callable[[], str], excess: int, subject: S = None) -> Finding[S]:  # type: ignore[assignment]
    return Finding("", wording, None, subject, excess, Bearing.PASSING, overspent=True)
