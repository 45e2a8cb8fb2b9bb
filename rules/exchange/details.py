"""Writes and reads the lines of Muster's own texts that begin with "+": whatever the usual lines have no words for.

    + Record: experience 3, injuries (11, 23), promoted
    + Losses: Volga (Rifles: 1)

A line holds one field of the list, or of the member or tile above it. The field's type says how to write and read
it, so a new field needs only its label in `fixtures/labels.yaml`. Nothing here is guessed at.
"""

import re
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from django.utils.translation import gettext as _

from rules.document import Document, Id, NotAList, Part
from rules.exchange.dialect import Dialect
from rules.exchange.outline import Outline, on_line
from rules.exchange.syntax import compact, last_group, quoted, split, unquoted
from rules.exchange.words import labelled, labels

DETAIL = re.compile(r"\s*\+ ([^:]{1,60}):(.*)")
NO_VALUE = "—"


class Detail(NamedTuple):
    line: int
    field: str
    words: str


@cache
def field_types(model: type[Part]) -> dict[str, Any]:
    """Return the type of each of a model's fields."""
    hints = get_type_hints(model, include_extras=True)
    return {name: bare_type(hints[name]) for name in model.model_fields}


def bare_type(hint: Any) -> Any:
    """Return a type without its limits and its `| None`. An `Id` stays one, since it is written as a name."""
    if hint != Id and get_origin(hint) in (Annotated, Union, UnionType):
        return bare_type(next(inner for inner in get_args(hint) if inner is not NoneType))
    return hint


def entry_model(model: type[Document]) -> type[Part]:
    """Return the model of a list's members or tiles."""
    found: type[Part] = get_args(field_types(model)[model.ENTRIES])[0]
    return found


def detail_line(field: str, words: str) -> str:
    """Return the line that gives a field."""
    line = labelled("details", field, words)
    return f"+ {line[0].upper()}{line[1:]}"


def read_id(word: str, dialect: Dialect[Any, Any]) -> str:
    """Return the id of what a word names. A word that names nothing is the id itself."""
    found = (lexicon.one(word) for lexicon in dialect.lexicons)
    return next((one for one in found if one is not None), unquoted(word))


def write_id(found: str, dialect: Dialect[Any, Any]) -> str:
    """Return the most readable word that reads back as this id."""
    names = [lexicon.name(found) for lexicon in dialect.lexicons if found in lexicon.names]
    words = (word for word in map(quoted, [*names, found]) if read_id(word, dialect) == found)
    return next(words, f"@{compact(found)}")


def write_pair(name: str, value: Any, hint: Any, dialect: Dialect[Any, Any]) -> str:
    """Write a name with its value, which is in brackets if it has parts."""
    words = write_value(value, hint, dialect)
    if isinstance(value, dict | list):
        return f"{name} ({words})"
    return _("%(field)s: %(cause)s") % {"field": name, "cause": words}


def write_field(field: str, value: Any, hint: Any, dialect: Dialect[Any, Any]) -> str:
    """Write one field of a record, as in "promoted", "experience 3" or "injuries (11, 23)"."""
    label = labels("details").name(field)
    if value is True:
        return label
    return f"{label} {value}" if hint is int and value is not None else write_pair(label, value, hint, dialect)


def write_value(value: Any, hint: Any, dialect: Dialect[Any, Any]) -> str:
    """Write a JSON value of this type in words."""
    inner = [bare_type(one) for one in get_args(hint)]
    if value is None:
        return NO_VALUE
    if hint == Id:
        return write_id(value, dialect)
    if hint is bool:
        return labels("answers").name("yes" if value else "no")
    if get_origin(hint) is Literal:
        return labels("details").name(value)
    if get_origin(hint) is tuple:
        form = "({})" if any(isinstance(one, dict) for one in value) else "{}"
        return ", ".join(form.format(write_value(one, inner[0], dialect)) for one in value)
    if get_origin(hint) is dict:
        names = (write_value(name, inner[0], dialect) for name in value)
        return ", ".join(
            write_pair(name, one, inner[1], dialect) for name, one in zip(names, value.values(), strict=True)
        )
    if isinstance(value, dict):
        return ", ".join(write_field(field, one, field_types(hint)[field], dialect) for field, one in value.items())
    return quoted(value) if hint is str else str(value)


def write_details(data: dict[str, Any], model: type[Part], dialect: Dialect[Any, Any]) -> list[str]:
    """Write a line for each of these fields of a model."""
    types = field_types(model)
    return [detail_line(field, write_value(value, types[field], dialect)).rstrip() for field, value in data.items()]


def read_pair(text: str) -> tuple[str, str]:
    """Split a name from the words of its value."""
    name, *value = split(text, ":", 1)
    if value:
        return name, value[0]
    name, group = last_group(text, "(")
    if group:
        return name, group[1:-1]
    name, _space, number = text.rpartition(" ")
    return (name, number) if number.lstrip("-").isdigit() else (text, "yes")


def read_value(words: str, hint: Any, dialect: Dialect[Any, Any]) -> Any:
    """Read words as a JSON value of this type. Raises `ValueError` or `KeyError` if they are none."""
    inner = [bare_type(one) for one in get_args(hint)]
    if words == NO_VALUE:
        return None
    if hint == Id:
        return read_id(words, dialect)
    if hint is int:
        return int(words)
    if hint is str:
        return unquoted(words)
    if hint is bool:
        return {"yes": True, "no": False}[str(labels("answers").one(words))]
    if get_origin(hint) is Literal:
        return labels("details").one(words)
    parts = split(words, ",") if words else []
    if get_origin(hint) is tuple:
        return [read_value(part[1:-1] if part.startswith("(") else part, inner[0], dialect) for part in parts]
    pairs = map(read_pair, parts)
    if get_origin(hint) is dict:
        return {read_value(name, inner[0], dialect): read_value(value, inner[1], dialect) for name, value in pairs}
    fields = {str(labels("details").one(label)): value for label, value in pairs}
    return {field: read_value(value, field_types(hint)[field], dialect) for field, value in fields.items()}


def detail_in(number: int, line: str) -> Detail | None:
    """Return what a "+" line gives, or None for any other line."""
    match = DETAIL.fullmatch(line)
    field = labels("details").one(match[1]) if match else None
    return Detail(number, field, match[2].strip()) if match and field else None


def read_fields(
    details: list[Detail], model: type[Part], dialect: Dialect[Any, Any], outline: Outline, *, has_link: bool = False
) -> dict[str, Any]:
    """Return the fields of a list, a member or a tile that its "+" lines give."""
    fields: dict[str, Any] = {}
    for line, field, words in details:
        outline.gloss(line, labels("details").name(field).capitalize())
        if field != "linked":
            try:
                fields[field] = read_value(words, field_types(model)[field], dialect)
            except (ValueError, KeyError) as error:
                raise NotAList(on_line(line, _("This line is damaged or cut short."))) from error
        elif not has_link:
            message = _("The link opens no list on this site, so this is left out: %(what)s")
            outline.note(line, message % {"what": words[:200]})
    return fields
