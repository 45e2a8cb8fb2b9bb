"""A pack read against today's catalogue: its rows' forms, and its rows in words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from builder.packs.merging import NAME, UNKNOWN, compare, key_as_text, states_of
from rules import store
from rules.catalogue import Catalogue
from rules.common.text import unnamed
from rules.document import Pack, at
from rules.game import AnyGame, with_packs
from rules.packs import RowKey, Rows, rows_of
from rules.ui.pack_forms import RowForm

BLANK = "–"
# Of each kind of difference between two versions. Wording one takes a form, so any further rows are only named.
MOST_WORDED = 50


class RowInWords(NamedTuple):
    section: str
    id: str
    label: str
    corrects: bool
    lines: list[str]

    @property
    def key(self) -> str:
        return key_as_text((self.section, self.id))


@dataclass(frozen=True)
class PackReading:
    game: AnyGame
    pack: Pack

    @cached_property
    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = with_packs(self.game, store.current(self.game), (self.pack.as_text(),))
        return catalogue

    @cached_property
    def rows(self) -> Rows:
        return rows_of(self.pack)

    @cached_property
    def kinds(self) -> dict[str, type[RowForm]]:
        return {kind.section: kind for kind in self.game.packing.forms}

    @cached_property
    def originals(self) -> dict[RowKey, tuple[str, dict[str, Any]]]:
        """What the pack could correct, each with its label."""
        base = store.current(self.game)
        return {(name, id_): one for name, kind in self.kinds.items() for id_, one in kind.originals(base).items()}

    def form(self, key: RowKey, data: Mapping[str, Any] | None = None, prefix: str | None = None) -> RowForm:
        """Return a row's form. A `prefix` tells its fields from those of other forms on the same page."""
        original = self.originals[key][1] if key in self.originals else None
        form = self.kinds[key[0]](self.catalogue, self.rows.get(key, {}), data, original)
        form.prefix = prefix
        return form

    def named(self, key: RowKey, lines: Iterable[str] = ()) -> RowInWords:
        corrects = key in self.originals
        label = self.originals[key][0] if corrects else self.rows.get(key, {}).get("name") or str(unnamed(key[1]))
        return RowInWords(*key, label, corrects, list(lines))

    def described(self, key: RowKey) -> RowInWords:
        """What a correction changes, or all that a new piece has."""
        form = self.form(key)
        if form.original is not None:
            return self.named(key, changed_facts(type(form)(self.catalogue, {}, None, form.original), form))
        facts = form.facts()
        del facts[str(form["name"].label)]
        return self.named(key, (at(label, fact) for label, fact in facts.items() if fact not in ("", "0")))


def changed_facts(before: RowForm, after: RowForm) -> list[str]:
    old, new = before.facts(), after.facts()
    changed = (label for label in old | new if old.get(label, "") != new.get(label, ""))
    return [at(label, f"{old.get(label) or BLANK} → {new.get(label) or BLANK}") for label in changed]


class Differences(NamedTuple):
    lost: list[RowInWords]
    changed: list[RowInWords]
    added: list[RowInWords]


def describe_rows(
    reading: PackReading, keys: Iterable[RowKey], word: Callable[[RowKey], RowInWords]
) -> list[RowInWords]:
    return [word(key) if place < MOST_WORDED else reading.named(key) for place, key in enumerate(keys)]


def differences(old: PackReading, new: PackReading) -> Differences:
    """What it would do to take one version of a pack in place of another."""
    keys = (key for key, row in old.rows.items() if new.rows.get(key, row) != row)
    changed = describe_rows(old, keys, lambda key: old.named(key, changed_facts(old.form(key), new.form(key))))
    if old.pack.name != new.pack.name:
        changed.insert(0, RowInWords(*NAME, _("Name"), False, [f"{old.pack.name} → {new.pack.name}"]))
    return Differences(
        describe_rows(old, (key for key in old.rows if key not in new.rows), old.described),
        changed,
        describe_rows(new, (key for key in new.rows if key not in old.rows), new.described),
    )


def merge_context(game: AnyGame, mine: Pack, other: Pack, merged: Pack) -> dict[str, Any]:
    """Return the context for packs/differences.html. `merged` is what merging gives if the player ticks nothing."""
    before, after = states_of(mine), states_of(merged)
    taken = (key for key, state in after.items() if state.content != before.get(key, UNKNOWN).content)
    return {
        "differences": differences(PackReading(game, mine), PackReading(game, other)),
        "taken": {key_as_text(key) for key in taken},
        "conflicts": {key_as_text(key) for key in compare(mine, other).conflicts},
    }
