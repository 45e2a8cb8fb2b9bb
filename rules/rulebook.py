"""Where a game declares its rules, and the rules that every game has. See docs/adding-rules.md."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, Protocol

from django.utils.translation import gettext_noop
from typing_extensions import TypeVar

from rules.assist.fixes import Harm, Remedy, change_faction, remedy, worded
from rules.catalogue import Catalogue
from rules.common.text import unnamed
from rules.document import Document
from rules.edits import SetOption
from rules.findings import Finding, S, breach, overspending, say


class AnyForce(Protocol):
    """A list joined to its catalogue."""

    @property
    def document(self) -> Document: ...
    @property
    def catalogue(self) -> Catalogue: ...
    @property
    def cost(self) -> int: ...
    @property
    def budget(self) -> int | None: ...


F = TypeVar("F", bound=AnyForce, default=Any)
Validator = Callable[[F], Iterable[Finding[S]]]
Remedies = Callable[[Finding[S], F], Iterable[Remedy]]


class ListRule(NamedTuple):
    # Usually one. With none, the catalogue's rows name them.
    codes: tuple[str, ...]
    validator: Validator[Any, Any]
    remedies: Remedies[Any, Any] | None


class Id(NamedTuple):
    """The subject of a finding about one row of the catalogue, or one that it lacks."""

    id: str


class Rulebook(Generic[F]):
    def __init__(self, *, default_remedies: Remedies[Any, F]) -> None:
        """`default_remedies` serves every rule that declares no remedies of its own."""
        self.default_remedies = default_remedies
        # In the order in which findings are shown.
        self.rules: list[ListRule] = []

    def rule(self, *codes: str, remedies: Remedies[S, F] | None = None) -> Callable[[Validator[F, S]], Validator[F, S]]:
        """Declares a validator. One with several codes, or none, sets the code of each finding itself."""

        def declare(validator: Validator[F, S]) -> Validator[F, S]:
            self.rules.append(ListRule(codes, validator, remedies))
            return validator

        return declare

    def add_common_rules(self, *, savings: Remedies[None, F]) -> None:
        self.rule("over-budget", remedies=savings)(over_budget)
        self.rule("unknown-id", remedies=known_factions)(unknown_faction)
        self.rule("unknown-id", remedies=without_option)(unknown_options)

    def findings(self, force: F) -> tuple[Finding, ...]:
        """Errors first. A rule that the force's catalogue does not know is newer than it, and is not applied."""
        checks, waived = force.catalogue.check_by_code, force.document.waive
        errors: list[Finding] = []
        others: list[Finding] = []
        for codes, validator, remedies in self.rules:
            if len(codes) == 1 and codes[0] not in checks:
                continue
            for finding in validator(force):
                finding.code = finding.code or codes[0]
                finding.remedies = remedies
                if check := checks.get(finding.code):
                    finding.severity = "waived" if check.waivable and check.id in waived else check.severity
                    group = errors if finding.severity == "error" else others
                    group.append(finding)
        return (*errors, *others)

    def propose_remedies(self, finding: Finding, force: F) -> Iterable[Remedy]:
        """Propose edits that might mend a finding: its rule's own remedies, or else the default ones."""
        propose = finding.remedies or self.default_remedies
        return propose(finding, force)


def over_budget(force: AnyForce) -> Iterator[Finding[None]]:
    if force.budget is not None and (excess := force.cost - force.budget) > 0:
        message = gettext_noop("This comes to %(cost)s points: %(excess)s over the budget of %(budget)s.")
        yield overspending(say(message, cost=force.cost, budget=force.budget, excess=excess), excess)


def unknown_faction(force: AnyForce) -> Iterator[Finding[None]]:
    if force.document.faction not in force.catalogue.faction_ids:
        yield breach(
            say(gettext_noop("The faction “%(id)s” is not in the catalogue."), id=unnamed(force.document.faction))
        )


def known_factions(finding: Finding[None], force: AnyForce) -> Iterator[Remedy]:
    for faction in force.catalogue.factions:
        yield remedy(Harm.RETRAIN, change_faction(faction.id, force.catalogue))


def unknown_options(force: AnyForce) -> Iterator[Finding[Id]]:
    for name in dict.fromkeys(force.document.options):
        if all(option.id != name for option in force.catalogue.options):
            yield breach(say(gettext_noop("The option “%(id)s” is not in the catalogue."), id=name), Id(name))


def without_option(finding: Finding[Id], force: AnyForce) -> Iterator[Remedy]:
    name = finding.subject.id
    yield remedy(Harm.DROP, worded(SetOption(name, False), gettext_noop("Untick “%(option)s”"), option=name))
