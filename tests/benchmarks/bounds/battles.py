"""Battles between the largest armies that can be handed in, and the largest that can be printed and played."""

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.lists import playing
from tests.benchmarks.bounds.measuring import Player, done, found_in, went_to

PLAN = "/battle/stalingrad/"


def opened(host):
    """Both seats."""
    own = went_to(done(host.posts(PLAN, {"side": "0"})))
    return own, found_in(done(host.gets(own)), r'value="http[^"]*(/join/\w+/)"')


def handing_in(player, seat, token):
    return player.posts(f"{seat}hand-in/", {"list": token, "confirmed": "1"})


def fought(players, tokens):
    replies = [done(handing_in(*side)) for side in zip(players, opened(players[0]), tokens, strict=True)]
    return went_to(replies[0])


def requests(address):
    players = host, guest = Player(address), Player(address)
    tokens = [player.owns(heavy.heaped_army(seed)) for seed, player in enumerate(players)]
    yield host.gets(PLAN)
    own, invitation = opened(host)
    yield guest.posts(f"{invitation}accept/")
    yield guest.gets(invitation)
    yield host.posts(f"{own}build/", {"list": tokens[0]})
    yield host.gets(f"{own}hand-in/?list={tokens[0]}")
    yield handing_in(host, own, tokens[0])
    yield host.posts(f"{own}withdraw/")
    done(handing_in(host, own, tokens[0]))
    battle = went_to((yield handing_in(guest, invitation, tokens[1])))
    yield host.gets(battle)
    yield host.gets(f"{battle}briefing.pdf").refused(413)
    yield host.gets(f"{battle}print/")
    yield host.posts(f"{battle}play/").refused(409)
    for _ in range(11):
        fought(players, tokens)
    yield host.gets("/")

    battle = fought(players, [one.owns(heavy.filled(heavy.heaped_tiles(tiles=107, options=6))) for one in players])
    yield host.gets(f"{battle}briefing.pdf")
    yield host.gets(f"{battle}print/")
    battle = fought(players, [one.owns(heavy.playable_army()) for one in players])
    game = went_to((yield host.posts(f"{battle}play/")))
    yield from playing(host, game)
    yield host.gets(f"{game}odds/")
