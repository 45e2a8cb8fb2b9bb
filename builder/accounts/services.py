"""What an account owns, and how it comes to."""

import secrets

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from builder import links
from builder.events import services as event_services
from builder.models import Battle, Grant, Link, Owner, OwnPack, Play, Roster, Seat
from builder.packs import services as pack_services
from builder.services import removal
from builder.services.belongings import within_limits
from builder.services.locks import lock_owner, lock_rows
from rules.games import GAMES


def merge_belongings(mine: dict[str, object], found: dict[str, object]) -> dict[str, object]:
    """Return two owners' miniatures and boxes in one. Where both record something, `mine` wins."""
    return found | {
        key: merge_belongings(value, other)
        if isinstance(value, dict) and isinstance(other := found.get(key), dict)
        else value
        for key, value in mine.items()
    }


def lock_all_of(owner: Owner, battles: QuerySet[Battle], rosters: QuerySet[Roster]) -> None:
    """Lock all that a locked owner has, so that nobody writes to it. See `services.locks` for the order."""
    lock_rows(battles, event_services.events_of(owner))
    lock_rows(rosters, owner.packs.all(), Play.objects.filter(Q(owner=owner) | Q(roster__in=rosters)))
    lock_rows(Owner.objects.filter(pk=owner.pk), to_erase=True)


def battles_of(owner: Owner) -> QuerySet[Battle]:
    return Battle.objects.filter(Q(host=owner) | Q(pk__in=owner.seats.values("battle")))


def owner_of_account(user: User) -> Owner:
    return Owner.objects.get_or_create(user=user, defaults={"key_hash": secrets.token_hex(32)})[0]


def give_account(*, owner: Owner, user: User) -> None:
    """Make a new account the owner of all that he has. His cookie no longer opens it, and his key still does."""
    Owner.objects.filter(pk=owner.pk, user=None).update(user=user, key_hash=secrets.token_hex(32))


def bring_along(*, giver: Owner, taker: Owner) -> None:
    """Move all that an owner without an account has to another owner."""
    both = Owner.objects.filter(pk__in=[giver.pk, taker.pk])
    with transaction.atomic():
        lock_rows(both)
        if fresh := both.filter(pk=giver.pk, user=None).first():
            move_everything(fresh, lock_owner(taker))


def move_everything(giver: Owner, taker: Owner) -> None:
    lock_all_of(giver, battles_of(giver), giver.rosters.all())
    giver.rosters.update(owner=taker)
    giver.battles.update(host=taker)
    giver.seats.update(player=taker)
    giver.plays.update(owner=taker)
    event_services.hand_over(giver=giver, taker=taker)
    giver.grants.exclude(link__in=taker.grants.values("link")).update(owner=taker)
    giver.filings.exclude(roster__in=taker.filings.values("roster")).update(owner=taker)
    move_packs(giver.packs.all(), taker)
    taker.belongings = within_limits(merge_belongings(taker.belongings, giver.belongings))
    taker.save(update_fields=["belongings"])
    giver.delete()


def move_packs(packs: QuerySet[OwnPack], taker: Owner) -> None:
    for own in packs:
        if taker.packs.filter(pack_id=own.pack_id).exists():
            pack_services.take_in(owner=taker, game=GAMES[own.game], pack=pack_services.pack_of(own))
            own.delete()
        else:
            own.owner = taker
            own.save(update_fields=["owner"])


def lists_erased_with(owner: Owner) -> QuerySet[Roster]:
    """Return the owner's own lists, and those with no owner that nobody else can edit."""
    shared = Grant.objects.exclude(owner=owner).filter(link__revoked=False, link__roster__owner=None)
    orphans = Roster.objects.filter(owner=None, pk__in=owner.grants.filter(link__revoked=False).values("link__roster"))
    his = owner.rosters.values("pk").union(orphans.exclude(pk__in=shared.values("link__roster")).values("pk"))
    return Roster.objects.filter(pk__in=his)


def count_frozen_links(owner: Owner) -> int:
    return links.usable(Link.Kind.FROZEN).filter(roster__in=lists_erased_with(owner)).count()


def erase_everything(*, owner: Owner) -> None:
    """Erases the owner and what is his. All is out of reach at once, and his lists' rows then go in turns."""
    his = lists_erased_with(owner)
    # Others' lists lose their seat with the battle.
    drafts = Roster.objects.filter(seat__battle__in=battles_of(owner)).values("pk")
    sessions = sessions_of(owner.user_id) if owner.user_id else []
    with transaction.atomic():
        lock_rows(Owner.objects.filter(pk=owner.pk))
        lock_all_of(owner, battles_of(owner), Roster.objects.filter(pk__in=his.values("pk").union(drafts)))
        marked = removal.mark_for_deletion(his)
        removal.forget_prints(owner.plays.values_list("follow_token", flat=True))
        leave_battles(owner)
        for event in event_services.events_of(owner):
            event_services.leave(event=event, owner=owner)
        Session.objects.filter(pk__in=sessions).delete()
        User.objects.filter(owner=owner).delete()
        Owner.objects.filter(pk=owner.pk).delete()
    removal.purge(marked)


def leave_battles(owner: Owner) -> None:
    """Take the owner out of his battles.

    An opponent keeps the battle, and the army that he has been shown. One still hidden is withdrawn.
    """
    battles = battles_of(owner)
    removal.forget_prints(battles.values_list("token", flat=True))
    others_seats = Seat.objects.filter(battle__in=battles, player__isnull=False).exclude(player=owner)
    battles.filter(Q(host=None) | Q(host=owner)).exclude(pk__in=others_seats.values("battle")).delete()
    unsettled = Seat.objects.filter(battle__in=battles, document="").values("battle")
    owner.seats.filter(battle__in=unsettled).update(document="")
    # So that he can invite someone else.
    opponent = Seat.objects.filter(battle=OuterRef("pk"), player__isnull=False).exclude(player=owner).values("player")
    battles.filter(Q(host=None) | Q(host=owner)).update(host=Subquery(opponent[:1]))


def sessions_of(user_id: int) -> list[str]:
    """Return the keys of an account's sessions.

    Only its signed data says whose a session is. Reading them all takes no lock.
    """
    sessions = Session.objects.iterator()
    return [session.pk for session in sessions if session.get_decoded().get(SESSION_KEY) == str(user_id)]
