"""What an account owns, and how it comes to."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction

from builder.lists.belongings import within_limits
from builder.models import Battle, Grant, Owner, OwnPack, Roster
from builder.packs import services as pack_services
from rules.games import GAMES


def merged(mine: dict[str, object], found: dict[str, object]) -> dict[str, object]:
    """Two owners' belongings in one. Where both record something, `mine` wins."""
    return found | {
        key: merged(value, other) if isinstance(value, dict) and isinstance(other := found.get(key), dict) else value
        for key, value in mine.items()
    }


@transaction.atomic
def adopt(*, user: User, browser_hash: str | None) -> Owner:
    """Gives the account all that the browser had, and returns the account's owner."""
    owner = Owner.objects.get_or_create(user=user, defaults={"key_hash": secrets.token_hex(32)})[0]
    if browser := Owner.objects.filter(key_hash=browser_hash or "", user=None).first():
        browser.rosters.update(owner=owner)
        browser.battles.update(host=owner)
        browser.seats.update(player=owner)
        browser.plays.update(owner=owner)
        browser.grants.exclude(link__in=owner.grants.values("link")).update(owner=owner)
        held = {own.pack_id: own.content for own in owner.packs.all()}
        for own in browser.packs.all():
            if held.get(own.pack_id) != own.content:
                take_pack(own, owner, renamed=own.pack_id in held)
        owner.belongings = within_limits(merged(owner.belongings, browser.belongings))
        owner.save()
        browser.delete()
    return owner


def take_pack(own: OwnPack, owner: Owner, *, renamed: bool) -> None:
    """Gives the owner a pack, under a new id if he has another version of it."""
    pack = pack_services.pack_of(own)
    pack_services.keep(owner=owner, game=GAMES[own.game], pack=pack.but(id=pack_services.new_id()) if renamed else pack)


@transaction.atomic
def erase_everything(*, owner: Owner) -> None:
    """Erases the owner and what is his. A list with no owner goes too, if nobody else can edit it."""
    shared = Grant.objects.exclude(owner=owner).filter(link__revoked=False, link__roster__owner=None)
    orphans = Roster.objects.filter(owner=None, pk__in=owner.grants.filter(link__revoked=False).values("link__roster"))
    orphans.exclude(pk__in=shared.values("link__roster")).delete()
    owner.rosters.all().delete()
    # A guest who has handed nothing in only leaves his seat.
    owner.battles.all().delete()
    Battle.objects.filter(pk__in=owner.seats.exclude(document="").values("battle")).delete()
    (owner.user or owner).delete()
