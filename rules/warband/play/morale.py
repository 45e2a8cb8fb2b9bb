"""The test to flee: whose Pluck it uses, and what changes it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.warband.catalogue import FleeTest
from rules.warband.play.fighters import TrackedFighter

TRUE_GRIT = "true-grit"
PIPES_BONUS = 1


def describe_flee_test(kind: FleeTest, standing: Sequence[TrackedFighter], *, piped: bool) -> str:
    """Say that the band must test to flee, on whose Pluck, and what helps. `piped` is whether a piper is playing."""
    steadiest = max(standing, key=lambda man: man.pluck)
    named = [man for man in standing if man.rallies] + [man for man in standing if man.card.leader]
    tester = steadiest if kind == "highest" or not named else named[0]
    values = {"name": tester.name, "pluck": tester.pluck + (PIPES_BONUS if piped else 0)}
    if named or kind == "highest":
        test = _("Test to flee, on Pluck %(pluck)s (%(name)s).")
    else:
        test = _("Test to flee. With no leader, see your rulebook: the best Pluck left is %(pluck)s (%(name)s).")
    sentences = [test % values]
    if piped:
        sentences.append(_("That includes the piper’s +1."))
    for rule in tester.card.outfit.rules:
        if rule.id == TRUE_GRIT:
            sentences.append(_("%(name)s: %(text)s") % {"name": rule.name, "text": rule.text})
    return " ".join(sentences)
