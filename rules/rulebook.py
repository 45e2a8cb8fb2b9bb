"""Where a game declares its rules, and the rules that every game has. See docs/adding-rules.md."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, Protocol

from django.utils.translation import gettext_noop
from typing_extensions import TypeVar

from rules.assist.fixes import Harm, Remedy, Touches, change_faction, make_remedy, word_edit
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
    """One declared rule: its codes, its validator and its remedies."""

    # A rule usually has one code. If it has none, the catalogue's limits supply them.
    codes: tuple[str, ...]
    validator: Validator[Any, Any]
    remedies: Remedies[Any, Any] | None


class Id(NamedTuple):
    """The subject of a finding about one row of the catalogue, or one that it lacks."""

    id: str


class Rulebook(Generic[F]):
    """All the rules of one game's lists, in the order in which they were declared."""

    def __init__(self, *, default_remedies: Remedies[Any, F], finishing_touches: Touches | None = None) -> None:
        """`default_remedies` serves every rule that declares no remedies of its own.

        `finishing_touches` adds to a fix what a player would do next, though no rule demands it.
        """
        self.default_remedies = default_remedies
        self.finishing_touches = finishing_touches
        # Findings are shown in this order.
        self.rules: list[ListRule] = []

    def rule(self, *codes: str, remedies: Remedies[S, F] | None = None) -> Callable[[Validator[F, S]], Validator[F, S]]:
        """Return a decorator that declares a validator. With several codes or none, it sets each finding's code."""

        def declare(validator: Validator[F, S]) -> Validator[F, S]:
            """Add the validator to the rulebook."""
            self.rules.append(ListRule(codes, validator, remedies))
            return validator

        return declare

    def add_common_rules(self, *, savings: Remedies[None, F]) -> None:
        """Declare the rules that every game has: the budget, a known faction and known options."""
        self.rule("over-budget", remedies=savings)(check_budget)
        self.rule("unknown-id", remedies=propose_known_factions)(check_faction_is_known)
        self.rule("unknown-id", remedies=propose_unticking)(check_options_are_known)

    def run_validators(self, force: F) -> tuple[Finding, ...]:
        """Run every rule on a force and return the findings, errors first.

        A rule that the force's catalogue does not know is newer than it, and is skipped.
        """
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


def check_budget(force: AnyForce) -> Iterator[Finding[None]]:
    """Report a list that costs more than its budget."""
    if force.budget is not None and (excess := force.cost - force.budget) > 0:
        message = gettext_noop("This comes to %(cost)s points: %(excess)s over the budget of %(budget)s.")
        yield overspending(say(message, cost=force.cost, budget=force.budget, excess=excess), excess)


def check_faction_is_known(force: AnyForce) -> Iterator[Finding[None]]:
    """Report a faction that the catalogue lacks."""
    if force.document.faction not in force.catalogue.faction_ids:
        yield breach(
            say(gettext_noop("The faction “%(id)s” is not in the catalogue."), id=unnamed(force.document.faction))
        )


def propose_known_factions(finding: Finding[None], force: AnyForce) -> Iterator[Remedy]:
    """Propose to change the list to each of the catalogue's factions."""
    for faction in force.catalogue.factions:
        yield make_remedy(Harm.RETRAIN, change_faction(faction.id, force.catalogue))


def check_options_are_known(force: AnyForce) -> Iterator[Finding[Id]]:
    """Report each of the list's options that the catalogue lacks."""
    for name in dict.fromkeys(force.document.options):
        if all(option.id != name for option in force.catalogue.options):
            yield breach(say(gettext_noop("The option “%(id)s” is not in the catalogue."), id=name), Id(name))


def propose_unticking(finding: Finding[Id], force: AnyForce) -> Iterator[Remedy]:
    """Propose to untick the option that a finding is about."""
    name = finding.subject.id
    yield make_remedy(Harm.DROP, word_edit(SetOption(name, False), gettext_noop("Untick “%(option)s”"), option=name))
