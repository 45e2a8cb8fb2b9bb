"""A battle in an archive. Loaded, it is a copy with new links, which its owner hosts."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from django.db.models import QuerySet
from django.utils import timezone

from builder.archive.layout import (
    LOADED,
    ChangedMeanwhile,
    Language,
    Moment,
    Outcome,
    Plan,
    StoredText,
    without_belongings,
)
from builder.models import Battle, Owner, Seat
from builder.services.locks import lock_rows
from builder.web.rate_limits import row_bytes
from rules import store
from rules.document import Id, Name, NotAList, Part
from rules.games import GAMES, read_stored, unknown
from rules.play.battles import BadTerms

# The key of a battle from an older format, which did not say when it was created.
UNDATED = f"{LOADED}undated"


class ArchivedBattle(Part):
    game: Id
    terms: dict[Id, Id]
    # Empty for an army that is not in, or is still hidden.
    documents: tuple[StoredText, StoredText]
    name: Name = ""
    language: Language = ""
    created: Moment | None = None
    # The sides that are his.
    sides: tuple[Literal[0, 1], ...] = (0, 1)


def battles_of(owner: Owner) -> QuerySet[Battle]:
    return Battle.objects.filter(pk__in=owner.seats.values("battle")).order_by("pk").prefetch_related("seats")


def export_battle(battle: Battle, owner: Owner) -> ArchivedBattle:
    seats = list(battle.seats.all())
    revealed = all(seat.document for seat in seats)
    documents = []
    for seat in seats:
        # While a battle waits, an army in a seat with no player is one that he handed in himself.
        if seat.player_id == owner.pk or (seat.player_id is None and not revealed):
            documents.append(seat.document)
        else:
            documents.append(without_belongings(seat.document) if revealed else "")
    sides = [seat.side for seat in seats if seat.player_id == owner.pk]
    fields = {name: getattr(battle, name) for name in ("game", "terms", "name", "language", "created")}
    return ArchivedBattle.read(fields | {"documents": documents, "sides": sides})


def check_battle(content: object) -> ArchivedBattle:
    archived = ArchivedBattle.read(content)
    game, documents = GAMES.get(archived.game), [read_stored(text) if text else None for text in archived.documents]
    if game is None or game.briefing is None or any(one and one.game != game.id for one in documents):
        raise unknown("game", archived.game, [row.id for row in GAMES.values() if row.briefing])
    try:
        terms = game.briefing(archived.terms, store.current(game)).terms
    except BadTerms as error:
        raise NotAList(str(error)) from error
    texts = tuple(document.as_text() if document else "" for document in documents)
    return archived.but(terms=terms, documents=texts, sides=archived.sides or (0, 1))


def armies_in(battle: ArchivedBattle) -> set[tuple[int, str]]:
    return {(side, without_belongings(text)) for side, text in enumerate(battle.documents) if text}


def plan_battles(battles: list[ArchivedBattle], owner: Owner) -> Iterator[Plan]:
    exported = {row: export_battle(row, owner) for row in battles_of(owner)} if battles else {}
    unmatched = {row: armies_in(battle) for row, battle in exported.items()}
    for archived in battles:
        armies = armies_in(archived)
        same = [row for row in unmatched if row.created == archived.created]
        undated = [row for row in unmatched if archived.created is None or is_undated(row)]
        alike = [row for row in undated if (row.name, unmatched[row]) == (archived.name, armies)]
        held = [row for row in same if unmatched[row] >= armies] + alike
        behind = [row for row in same if row.key == LOADED and unmatched[row] < armies and is_alone(row, owner)]
        size = row_bytes(archived.terms, archived.name) + sum(map(row_bytes, archived.documents))
        if held:
            del unmatched[held[0]]
            yield Plan(Outcome.HELD)
        elif behind:
            del unmatched[behind[0]]
            yield Plan(Outcome.UPDATED, size, [partial(update_battle, archived, behind[0])])
        else:
            yield Plan(Outcome.COPIED if same else Outcome.ADDED, size, [partial(store_battle, archived, owner)])


def is_undated(battle: Battle) -> bool:
    return battle.key.startswith(LOADED) and battle.key != LOADED


def is_alone(battle: Battle, owner: Owner) -> bool:
    return all(seat.player_id in (None, owner.pk) for seat in battle.seats.all())


def update_battle(archived: ArchivedBattle, battle: Battle) -> None:
    lock_rows(Battle.objects.filter(pk=battle.pk))
    for seat in battle.seats.all():
        unchanged = Seat.objects.filter(pk=seat.pk, player=seat.player_id, document=seat.document)
        if not unchanged.update(document=archived.documents[seat.side]):
            raise ChangedMeanwhile


def store_battle(archived: ArchivedBattle, owner: Owner) -> None:
    battle = Battle(
        game=archived.game, terms=archived.terms, name=archived.name, language=archived.language, host=owner
    )
    battle.created, battle.key = (archived.created, LOADED) if archived.created else (timezone.now(), UNDATED)
    battle.save()
    for side, text in enumerate(archived.documents):
        Seat.objects.create(battle=battle, side=side, player=owner if side in archived.sides else None, document=text)
