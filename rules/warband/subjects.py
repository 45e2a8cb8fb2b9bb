"""What a warband's findings are about. Each `member` is an id, and each `limit` a place in the faction's limits."""

from typing import NamedTuple


class Fault(NamedTuple):
    """One of several ways in which a member can break a rule."""

    member: str
    message: str
    other: str = ""


class Goods(NamedTuple):
    """A member's item or skill."""

    member: str
    id: str


class Count(NamedTuple):
    """The limit that a finding is about."""

    limit: int
    # The profile or item, where the limit counts each by itself.
    of: str = ""
    # This names the member, where the limit is each member's own.
    member: str = ""
