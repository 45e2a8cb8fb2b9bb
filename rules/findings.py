"""What a check reports."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, Self

from django.utils.translation import gettext as _
from typing_extensions import TypeVar

Severity = Literal["error", "warning", "waived"]
# What a finding is about: a named tuple, whose fields the rule's remedies read.
S = TypeVar("S", default=Any)


class ChoiceEffect(Enum):
    """What the editor does with a choice that would cause a finding."""

    PASSING = auto()  # the budget, or a companion that can be added next
    COUNT = auto()
    FORBIDDEN = auto()


@dataclass(slots=True)
class Finding(Generic[S]):
    """One breach of a rule. Its `bearing` says what the editor does with a choice that would cause it."""

    code: str
    # The message is worded only when it is shown: the editor runs dozens of checks a page, and reads few.
    wording: Callable[[], str]
    member: str | None = None
    subject: S = None  # type: ignore[assignment]
    excess: int = 1
    bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN
    severity: Severity = "error"
    # If set, the list spends too much, and `excess` is in points.
    overspent: bool = False
    # This proposes edits that might mend it, if its rule declares any remedies.
    remedies: Callable[..., Any] | None = None
    # The message tells of a list that breaks the rule. This words the rule itself, for a choice that would break it.
    reason_wording: Callable[[], str] | None = None

    @property
    def message(self) -> str:
        return self.wording()

    @property
    def reason(self) -> str:
        """The words that stand beside a choice that would cause this finding."""
        return (self.reason_wording or self.wording)()

    @property
    def key(self) -> tuple[object, ...]:
        """The identity of the finding, which stays the same from before an edit to after it."""
        return self.code, type(self.subject), self.subject or self.member


class Tally(NamedTuple):
    """How many errors and warnings a list has."""

    errors: int
    warnings: int


@dataclass(frozen=True, slots=True)
class Result:
    """The outcome of checking a list: its cost and its findings."""

    cost: int
    findings: tuple[Finding, ...]
    # The game's own figures, under their names in the API.
    figures: Mapping[str, Any] = field(default_factory=dict)
    packs: tuple[str, ...] = ()
    # The force that was checked. Remedies read it, and the check of an edited list reuses its parts.
    force: Any = field(default=None, compare=False, repr=False)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def tally(self) -> Tally:
        severities = [finding.severity for finding in self.findings]
        return Tally(severities.count("error"), severities.count("warning"))

    def as_json(self) -> dict[str, Any]:
        """Return the result as the API gives it, with messages in the active language."""
        findings = [
            {"code": finding.code, "severity": finding.severity, "message": finding.message, "member": finding.member}
            for finding in self.findings
        ]
        packs = {"packs": list(self.packs)} if self.packs else {}
        return {"legal": self.legal, "cost": self.cost, **self.figures, **packs, "findings": findings}

    def without(self, codes: Collection[str]) -> Self:
        """Return a copy without the findings that have these codes."""
        return replace(self, findings=tuple(finding for finding in self.findings if finding.code not in codes))

    def as_recorded(self, record: Mapping[str, Any]) -> Self:
        """Return a copy that shows the cost and findings of an earlier day. `record` is that day's `as_json`."""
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
    """Return a function that translates and fills in a `gettext_noop` message, for when it is shown."""
    return lambda: _(message) % values


def breach(
    wording: Callable[[], str],
    subject: S = None,  # type: ignore[assignment]
    *,
    member: str | None = None,
    excess: int = 1,
    bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN,
    reason: Callable[[], str] | None = None,
) -> Finding[S]:
    """Build a validator's finding. The rulebook later gives it its rule's code."""
    return Finding("", wording, member, subject, excess, bearing, reason_wording=reason)


def overspending(wording: Callable[[], str], excess: int, subject: S = None) -> Finding[S]:  # type: ignore[assignment]
    """Build the finding that a list spends `excess` points too many."""
    return Finding("", wording, None, subject, excess, ChoiceEffect.PASSING, overspent=True)
