"""A list's packs are most of its size and seldom change, so its revisions share one copy of them."""

import hashlib
import json
from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from rules.common.caches import sized_cache
from rules.document import MAX_BYTES

FIELD = '"packs":'
GAP = f"{FIELD}[]"


class PackSet(models.Model):
    """The text of a document's `packs`. Each list has its own row, which goes when the list does."""

    roster = models.ForeignKey("builder.Roster", models.CASCADE, related_name="pack_sets")
    digest = models.CharField(max_length=64)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "roster"], name="one_pack_set_per_digest_and_list")]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@sized_cache(4 * MAX_BYTES, lambda text, _digest: len(text))
def packs_text(digest: str) -> str:
    return PackSet.objects.filter(digest=digest).values_list("text", flat=True)[:1].get()


def join_packs(rest: str, packs: str) -> str:
    """Put the text of a document's packs back into it."""
    return rest.replace(GAP, FIELD + packs, 1) if packs else rest


def split_packs(document: str) -> tuple[str, str]:
    """Return a document's text without its packs, and the text of its packs.

    `join_packs` restores any text exactly, even a damaged one.
    """
    if (start := document.find(f"{FIELD}[{{")) < 0:
        return document, ""
    try:
        end = json.JSONDecoder().raw_decode(document, start + len(FIELD))[1]
    except (ValueError, RecursionError):
        return document, ""
    rest, packs = document[:start] + GAP + document[end:], document[start + len(FIELD) : end]
    return (rest, packs) if rest.index(GAP) == start else (document, "")


class WithPacks(DeferredAttribute):
    def __get__(self, instance: Any, cls: Any = None) -> Any:
        text = super().__get__(instance, cls)
        return join_packs(text, packs_text(instance.packs)) if instance is not None and instance.packs else text

    def __set__(self, instance: Any, text: str) -> None:
        vars(instance)[self.field.attname] = text


class DocumentField(models.TextField):  # type: ignore[type-arg]
    """Reads as the whole document. Its column, and so any query, lacks the packs that the row's `packs` names."""

    descriptor_class = WithPacks

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return vars(model_instance)[self.attname]

    def deconstruct(self) -> Any:
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options
