"""What every list has, and the format's limits. See docs/list-format.md."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Annotated, Any, ClassVar, Self, TypeVar

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

FORMAT = 1
# The most that the format can hold. What a list may grow to is in sizes.py.
MAX_BYTES = 1024 * 1024
MAX_ENTRIES = 200
MAX_NAME = 100
MAX_PACKS = 10
MAX_PAST_ROWS = 1200
MAX_PAST_STATES = 20
MAX_NOTE = 5000
# Only an earlier release's list has a longer note on itself or on an entry.
MAX_NEW_NOTE = 2000
MAX_BUDGET = 10_000


class NotAList(Exception):
    """The document cannot be read. The message names the field or the cause, in the active language."""


class BadField(NotAList):
    """One field is at fault. Its path is as in `members[0].name`."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(at(path or _("the list"), cause))
        self.path, self.cause = path, cause


@contextmanager
def within_format() -> Iterator[None]:
    """For code that builds parts of a document from what a player sent."""
    try:
        yield
    except ValidationError as error:
        raise bad_field(error.errors()[0]) from error


def without_nul(text: str) -> str:
    if "\0" in text:
        raise PydanticCustomError("string_unicode", "NUL")
    return text


Id = Annotated[StrictStr, Field(max_length=64), AfterValidator(without_nul)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_ENTRIES)]
Name = Annotated[StrictStr, Field(max_length=MAX_NAME), AfterValidator(without_nul)]
Note = Annotated[StrictStr, Field(max_length=MAX_NOTE), AfterValidator(without_nul)]
Points = Annotated[StrictInt, Field(ge=0, le=MAX_BUDGET)]
Count = Annotated[StrictInt, Field(ge=0, le=MAX_ENTRIES)]
Small = Annotated[StrictInt, Field(ge=0, le=20)]
PhotoId = Annotated[StrictStr, Field(pattern="^[0-9a-f]{32}$")]
V = TypeVar("V")
Some = Annotated[tuple[V, ...], Field(max_length=MAX_ENTRIES)]
ById = Annotated[dict[Id, V], Field(max_length=MAX_ENTRIES)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def lacking(self, *names: str) -> Self:
        """A copy without these fields, which go back to their defaults."""
        return self.model_validate({name: value for name, value in self.as_json().items() if name not in names})

    @classmethod
    def read(cls, content: object) -> Self:
        with within_format():
            return cls.model_validate(content)

    def as_json(self) -> dict[str, Any]:
        """The fields that were given or edited. The others stay out, since their defaults may depend on these."""
        return self.model_dump(mode="json", exclude_unset=True)

    def as_text(self) -> str:
        return self.model_dump_json(exclude_unset=True)


class Entry(Part):
    """A member or a tile."""

    id: Id = ""

    @property
    def pieces(self) -> int:
        """Itself, and each thing that it carries."""
        return 1


class Figure(Entry):
    """An entry that stands on the table, unlike an army's player."""

    photo: PhotoId | None = None
    painted: StrictBool = False


AnEntry = TypeVar("AnEntry", bound=Entry)


Stamp = Annotated[StrictStr, Field(pattern="^[0-9a-f]{8}$")]
Stamps = Annotated[tuple[Stamp, ...], Field(max_length=MAX_PAST_STATES)]


class Pack(Part):
    """A player's own pieces and corrections. A row with a known id changes only the fields that it gives."""

    id: Annotated[Id, Field(min_length=1)]
    name: Name
    # By `<section>/<id>`, the states that a row has replaced. They tell which of two copies of the row is newer.
    past: Annotated[dict[Name, Stamps], Field(max_length=MAX_PAST_ROWS)] = {}

    @property
    def is_house_rule(self) -> bool:
        return True


class Document(Part):
    ENTRIES: ClassVar[str]
    ID_PREFIX: ClassVar[str]
    # What the player owns, as opposed to what he fields. His next list starts with the same.
    BELONGINGS: ClassVar[tuple[str, ...]] = ()

    format: StrictInt
    game: Id
    name: Name = ""
    faction: Id
    budget: Points | None = None
    options: Ids = ()
    waive: Ids = ()
    notes: Note = ""
    banner: PhotoId | None = None
    packs: tuple[Pack, ...] = ()

    @property
    def pack_names(self) -> tuple[str, ...]:
        return tuple(pack.name.strip() or pack.id for pack in self.packs)

    @property
    def entries(self) -> tuple[Figure, ...]:
        entries: tuple[Figure, ...] = getattr(self, self.ENTRIES)
        return entries

    @property
    def photos(self) -> frozenset[str]:
        """The ids of the photos that the list names, with its banner."""
        named = (self.banner, *(entry.photo for entry in self.entries))
        return frozenset(photo for photo in named if photo)

    def keeping_photos(self, kept: Container[str]) -> Self:
        """Return the list without any photo but these."""
        lost = {photo for photo in self.photos if photo not in kept}
        if not lost:
            return self
        changed = self.with_entries(entry.lacking("photo") if entry.photo in lost else entry for entry in self.entries)
        return changed.lacking("banner") if self.banner in lost else changed

    @property
    def has_paint(self) -> bool:
        return any(entry.painted for entry in self.entries)

    def without_paint(self) -> Self:
        """Return the list with no figure ticked as painted."""
        if not self.has_paint:
            return self
        return self.with_entries(entry.lacking("painted") for entry in self.entries)

    @property
    def pieces(self) -> int:
        """How much there is to draw."""
        return sum(entry.pieces for entry in self.entries)

    @property
    def belongings(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(self.BELONGINGS), exclude_none=True)

    def without_belongings(self) -> Self:
        return self.lacking(*self.BELONGINGS) if self.model_fields_set.intersection(self.BELONGINGS) else self

    def with_entries(self, entries: Iterable[Entry]) -> Self:
        return self.but(**{self.ENTRIES: tuple(entries)})

    def replacing(self, changed: Entry) -> Self:
        return self.with_entries([changed if entry.id == changed.id else entry for entry in self.entries])

    def without(self, entry_id: str) -> Self:
        return self.with_entries(entry for entry in self.entries if entry.id != entry_id)

    def assume(self, **defaults: Any) -> None:
        """Fills in fields that were left out, without marking them as given: they stay out when the list is written."""
        self.__dict__.update({name: value for name, value in defaults.items() if name not in self.model_fields_set})

    def new_ids(self) -> Iterator[str]:
        return unused_ids(self.ID_PREFIX, {entry.id for entry in self.entries})

    @classmethod
    def read(cls, content: object) -> Self:
        return super().read(content).identified()

    def identified(self) -> Self:
        entries = self.entries
        require_distinct_ids(self.ENTRIES, entries)
        if all(entry.id for entry in entries):
            return self
        ids = self.new_ids()
        return self.with_entries(entry if entry.id else entry.but(id=next(ids)) for entry in entries)


def unused_ids(prefix: str, taken: set[str]) -> Iterator[str]:
    return (candidate for number in count(1) if (candidate := f"{prefix}{number}") not in taken)


def require_distinct_ids(field: str, entries: Sequence[Entry]) -> None:
    seen = set()
    for index, entry in enumerate(entries):
        if entry.id and entry.id in seen:
            raise BadField(f"{field}[{index}].id", _("the id “%(id)s” is used twice.") % {"id": entry.id})
        seen.add(entry.id)


def printable(text: object) -> str:
    """Input quoted in a message: short, and safe to encode."""
    return "".join(character if character.isprintable() else "�" for character in str(text)[:80])


def at(field: str, cause: str) -> str:
    return _("%(field)s: %(cause)s") % {"field": field, "cause": cause}


def cause_of(error: ErrorDetails) -> str:
    causes = {
        "missing": _("this field is required."),
        "extra_forbidden": _("there is no such field."),
        "string_type": _("this must be text."),
        "string_unicode": _("this holds a character that cannot be stored (NUL or a lone surrogate)."),
        "string_too_long": _("this may have at most %(max_length)s characters."),
        "int_type": _("this must be a whole number."),
        "int_parsing": _("this must be a whole number."),
        "bool_type": _("this must be true or false."),
        "tuple_type": _("this must be an array."),
        "model_type": _("this must be an object."),
        "dict_type": _("this must be an object."),
        "too_long": _("this may have at most %(max_length)s entries."),
        "too_short": _("this needs at least %(min_length)s entries."),
        "greater_than_equal": _("this must be at least %(ge)s."),
        "less_than_equal": _("this must be at most %(le)s."),
        "literal_error": _("this must be one of: %(expected)s."),
    }
    context = {key: str(value).replace(" or ", ", ") for key, value in error.get("ctx", {}).items()}
    if error["type"] == "string_too_long" and error["loc"][-1:] == ("notes",) and "packs" not in error["loc"]:
        context["max_length"] = str(MAX_NEW_NOTE)
    return causes.get(error["type"], _("this value is not valid.")) % context


def bad_field(error: ErrorDetails) -> BadField:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{printable(step)}" for step in error["loc"])
    return BadField(path.removeprefix("."), cause_of(error))


def explain(error: ErrorDetails) -> str:
    return str(bad_field(error))


def distinct_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for name, _value in pairs:
            if name in seen:
                raise NotAList(at(printable(name), _("this field is given twice.")))
            seen.add(name)
    return fields


def decode(raw: bytes | str) -> dict[str, Any]:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(raw) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    if not raw.strip():
        raise NotAList(_("This is empty: a list in JSON was expected."))
    try:
        content = json.loads(raw, object_pairs_hook=distinct_fields)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise NotAList(_("This is not valid JSON: see line %(line)s, column %(column)s.") % place) from error
    except UnicodeDecodeError as error:
        raise NotAList(_("This is not JSON in UTF-8. If it is a list, save it as UTF-8.")) from error
    except (RecursionError, ValueError) as error:
        raise NotAList(_("This JSON is nested too deeply, or holds a number that is too long.")) from error
    if not isinstance(content, dict):
        raise NotAList(_("A list must be a JSON object, with a format, a game and a faction."))
    return content
