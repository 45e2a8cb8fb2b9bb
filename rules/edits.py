"""An edit is a small operation on ids. Pages carry it as text: `set-gear?member=m1&item=rifle&count=1`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, singledispatch
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar
from urllib.parse import parse_qsl, quote, unquote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BeforeValidator, TypeAdapter, ValidationError

from rules.catalogue import Catalogue
from rules.document import MAX_BUDGET, MAX_ENTRIES, AnEntry, Document, NotAList, Pack, explain

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

D = TypeVar("D", bound=Document)
C = TypeVar("C", bound=Catalogue)

MAX_STEPS = 1000
# This matches "250 pts", "1 000" or "1,000". A unit may be half typed, since a field is saved as it is filled in.
TYPED_NUMBER = re.compile(
    r"([0-9]{1,3}(?:[\s,.'’][0-9]{3})+|[0-9]+)\s*(?:p(?:ts?|o|oi|oin|oints?)?\.?)?", re.IGNORECASE
)


def typed_number(text: str | None) -> str | None:
    """Reduce a typed number such as "1 000 pts" to its digits. Blank text gives None, and other text is kept."""
    text = (text or "").strip()
    found = TYPED_NUMBER.fullmatch(text)
    return re.sub(r"[^0-9]", "", found[1]) if found else text or None


# A field that is left blank gives None, which a count reads as zero.
NumberOrBlank = Annotated[int | None, BeforeValidator(typed_number)]


class Refused(Exception):
    """The edit cannot be made. The message says why, in the active language."""


class Edit(ABC, Generic[D, C]):
    """One operation on a list. Subclasses are dataclasses; one sent by a form field takes its content as `value`."""

    name: ClassVar[str]
    # The label names the edit's form field in error messages.
    label: ClassVar["StrOrPromise"] = ""

    def __init_subclass__(cls) -> None:
        """Name the edit after its class: `SetGear` becomes `set-gear`."""
        super().__init_subclass__()
        cls.name = re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()

    @abstractmethod
    def apply(self, document: D, catalogue: C) -> D:
        """Return the document with this edit made. Raises `Refused` if it cannot be made."""

    def __str__(self) -> str:
        """Write the edit as the text that pages carry and `parse` reads."""
        arguments = (f"{key}={escape_argument(str(value))}" for key, value in vars(self).items() if value is not None)
        return f"{self.name}?{'&'.join(arguments)}"

    @property
    def field(self) -> str:
        """The name of a form field that sends this edit with its own content as the value."""
        return "set:" + str(self).removesuffix("value=").rstrip("?&")


AnyEdit = Edit[Any, Any]


def escape_argument(text: str) -> str:
    """Percent-encode a value so that it can stand in an edit's text."""
    return text if text.isascii() and text.replace("-", "").isalnum() else quote(text, safe="")


def join_ids(ids: Iterable[str]) -> str:
    """Write several ids as one argument of an edit."""
    return ",".join(map(escape_argument, ids))


def split_ids(text: str) -> list[str]:
    """Read back the ids that `join_ids` wrote, once each."""
    return list(dict.fromkeys(unquote(part) for part in text.split(",", MAX_ENTRIES)))


@cache
def get_validator(kind: type) -> TypeAdapter[AnyEdit]:
    """Return the cached pydantic validator that builds this kind of edit from its arguments."""
    return TypeAdapter(kind)


class TooManySteps(Refused):
    def __init__(self) -> None:
        super().__init__(_("That is too many changes at once. Make them a few at a time."))


def applied(edit: AnyEdit, document: D, catalogue: Catalogue) -> D:
    """Apply an edit to a document. Raises `NotAList` if the result breaks the list format or outgrows it."""
    try:
        document = edit.apply(document, catalogue)
    except ValidationError as error:
        raise NotAList(explain(error.errors()[0])) from error
    if any(isinstance(value, tuple | dict) and len(value) > MAX_ENTRIES for value in vars(document).values()):
        type(document).read(document.as_json())
    return document


def steps_in(text: str) -> int:
    """Count the edits in an edit's text: one, or each step of a batch."""
    return text.count(" ") if text.startswith("batch ") else 1


@dataclass(frozen=True)
class Batch(Edit[Document, Catalogue]):
    """Makes several edits as one. They only make sense together, on the very list that they were made for."""

    steps: tuple[AnyEdit, ...]

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        for step in self.steps:
            document = applied(step, document, catalogue)
        return document

    def __str__(self) -> str:
        return " ".join(["batch", *map(str, self.steps)])


def parse(text: str, extra: Mapping[str, str], kinds: Sequence[type[AnyEdit]]) -> AnyEdit:
    """Read an edit from its text and any `extra` arguments. Raises `Refused` unless it is a valid one of `kinds`."""
    if text.startswith("batch "):
        if steps_in(text) > MAX_STEPS:
            raise TooManySteps
        return Batch(tuple(parse(step, {}, kinds) for step in text.split(" ")[1:]))
    name, _mark, query = text.partition("?")
    kind = next((kind for kind in kinds if kind.name == name), None)
    if kind is None:
        raise Refused(_("Unknown change. Reload the page and try again."))
    try:
        return get_validator(kind).validate_python({**extra, **dict(parse_qsl(query, keep_blank_values=True))})
    except ValidationError as error:
        raise Refused(explain(error.errors()[0])) from error


def find_entry(entries: Iterable[AnEntry], entry_id: str) -> AnEntry:
    """Return the member, tile or player with this id. Raises `Refused` if there is none."""
    for entry in entries:
        if entry.id == entry_id:
            return entry
    raise Refused(_("That is no longer in the list."))


def toggle_id(ids: tuple[str, ...], name: str, on: bool) -> tuple[str, ...]:
    """Return the ids with one added or removed."""
    if on:
        return ids if name in ids else (*ids, name)
    return tuple(other for other in ids if other != name)


def clean_typed_text(text: str) -> str:
    """Trim typed text and turn CR LF into LF, so that a line break counts once against a note's length."""
    return text.replace("\r\n", "\n").strip()


@singledispatch
def record_past(document: Document, catalogue: Catalogue) -> Document:
    """Write down what a game infers from a list's budget and order, before they change. By default, do nothing."""
    return document


@singledispatch
def remove_entry(document: Document, entry: str, catalogue: Catalogue) -> Document:
    """Return the document without a member or tile. A game in which it leaves something behind registers its own."""
    return document.without(entry)


@singledispatch
def with_packs(document: Document, packs: tuple[Pack, ...], catalogue: Catalogue) -> Document:
    """Return the document with other packs. A game that must sometimes refuse this registers its own."""
    return document.but(packs=packs)


@dataclass(frozen=True)
class Rename(Edit[Document, Catalogue]):
    """Sets the list's name."""

    label = gettext_lazy("Name of the list")

    value: str

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return document.but(name=clean_typed_text(self.value))


@dataclass(frozen=True)
class SetNotes(Edit[Document, Catalogue]):
    """Sets the notes on the list."""

    label = gettext_lazy("Notes on the list")

    value: str

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return document.but(notes=clean_typed_text(self.value))


@dataclass(frozen=True)
class SetBudget(Edit[Document, Catalogue]):
    """Sets the list's budget. A blank value means no limit."""

    label = gettext_lazy("Budget")

    value: NumberOrBlank

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        if self.value is not None and not 0 <= self.value <= MAX_BUDGET:
            raise Refused(_("A budget is from 0 to 10,000 points. Leave it empty for no limit."))
        if self.value != document.budget:
            document = record_past(document, catalogue)
        return document.but(budget=self.value)


@dataclass(frozen=True)
class SetFaction(Edit[Document, Catalogue]):
    """Changes the list's faction, and leaves its entries as they are."""

    label = gettext_lazy("Faction")

    value: str

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        if self.value != document.faction and all(faction.id != self.value for faction in catalogue.factions):
            raise Refused(_("The faction “%(id)s” is not in the catalogue.") % {"id": self.value[:64]})
        return document.but(faction=self.value)


@dataclass(frozen=True)
class SetOption(Edit[Document, Catalogue]):
    """Ticks or unticks one of the list's options."""

    option: str
    on: bool

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return document.but(options=toggle_id(document.options, self.option, self.on))


@dataclass(frozen=True)
class Waive(Edit[Document, Catalogue]):
    """Waives a rule as a house rule, or applies it again."""

    code: str
    on: bool

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        check = catalogue.check_by_code.get(self.code)
        if self.on and not (check and check.waivable):
            raise Refused(_("This rule cannot be waived."))
        return document.but(waive=toggle_id(document.waive, self.code, self.on))


@dataclass(frozen=True)
class Remove(Edit[Document, Catalogue]):
    """Removes a member or a tile."""

    entry: str

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return remove_entry(document, find_entry(document.entries, self.entry).id, catalogue)


@dataclass(frozen=True)
class Move(Edit[Document, Catalogue]):
    """Moves a member or a tile up or down the list, by so many places."""

    entry: str
    by: int

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        entries = list(document.entries)
        index = entries.index(find_entry(entries, self.entry))
        entries.insert(min(max(index + self.by, 0), len(entries)), entries.pop(index))
        return record_past(document, catalogue).with_entries(entries)


@dataclass(frozen=True)
class SetPainted(Edit[Document, Catalogue]):
    """Ticks or unticks as painted the members or the tile whose ids `join_ids` has written in `entries`."""

    entries: str
    on: bool

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        for entry_id in split_ids(self.entries):
            entry = find_entry(document.entries, entry_id)
            document = document.replacing(entry.but(painted=True) if self.on else entry.lacking("painted"))
        return document


@dataclass(frozen=True)
class SetPhoto(Edit[Document, Catalogue]):
    """Gives some members or a tile a photo, or takes it away. With no entries, it is the list's banner.

    Pages cannot send it as text, since the photo must come with it.
    """

    entries: tuple[str, ...]
    photo: str | None

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        if not self.entries:
            return document.but(banner=self.photo) if self.photo else document.lacking("banner")
        for entry_id in self.entries:
            entry = find_entry(document.entries, entry_id)
            document = document.replacing(entry.but(photo=self.photo) if self.photo else entry.lacking("photo"))
        return document


@dataclass(frozen=True)
class DropPack(Edit[Document, Catalogue]):
    """Stops using a pack of house pieces."""

    pack: str

    def packs_after(self, document: Document) -> tuple[Pack, ...]:
        """Return the packs that the list keeps after this edit."""
        return tuple(pack for pack in document.packs if pack.id != self.pack)

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return with_packs(document, self.packs_after(document), catalogue)


@dataclass(frozen=True)
class UsePack(Edit[Document, Catalogue]):
    """Adds or updates a pack. Pages cannot send it as text, since the pack must be one of the player's own."""

    pack: Pack

    def packs_after(self, document: Document) -> tuple[Pack, ...]:
        """Return the packs that the list has after this edit."""
        return tuple({pack.id: pack for pack in (*document.packs, self.pack)}.values())

    def apply(self, document: Document, catalogue: Catalogue) -> Document:
        return with_packs(document, self.packs_after(document), catalogue)


COMMON_EDITS: tuple[type[AnyEdit], ...] = (
    Rename,
    SetNotes,
    SetBudget,
    SetFaction,
    SetOption,
    Waive,
    Remove,
    Move,
    SetPainted,
    DropPack,
)
