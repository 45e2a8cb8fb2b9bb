"""Settles what a line's numbers and loose words are, by the tokens around them."""

from collections.abc import Callable

from rules.exchange.reader.tokens import PIECES, Is, Token, compiled, exact_pieces, find, find_all, letters, of_type
from rules.exchange.syntax import EMPTY_SLOT
from rules.exchange.vocabulary import Vocabulary
from rules.exchange.words import key, labels

# The number stands between two @ signs, and the first pattern that fits decides.
NUMBER_RULES = (
    ("number_sign stop? @.@ | [heading team noise] @small@ colon", Is.NOISE),  # n°3, Tile 1:
    ("colon @.@ (plus [digits])+ equals | repeated plus @.@", Is.REPEATED),  # Sniper, pistol: 30 + 5 = 35
    ("open @.@ (plus [digits])+ close equals? large", Is.REPEATED),  # Sniper, pistol (30 + 5) 35
    ("@.@ points", Is.PRICE),  # 18 pts
    ("[times repeated] times_sign @.@ | @large@ times_sign small", Is.PRICE),  # The 18 of 3 x 18 or 18 x 3.
    ("[count times] .* (@.@ times_sign [digits] | price times_sign @.@)", Is.REPEATED),  # 3 Schützen: 3 x 18
    ("@.@ times_sign [digits] | price times_sign @.@", Is.TIMES),  # Schützen: 3 x 18
    ("@.@ times_sign noise* [piece role word with heading team]", Is.COUNT),  # 3x rifle
    ("(^ | [comma colon plus bar dash]) times_sign @.@ noise* [piece role word]", Is.COUNT),  # x3 Schütze
    ("gear times_sign @.@ men", Is.HEAD_COUNT),  # Schütze, grenade x3 models
    ("@.@ times_sign | times_sign @.@", Is.TIMES),  # Schütze x3
    ("@.@ men .* [piece] | (^ | bar) @small@ [bar comma] profile", Is.COUNT),  # 3 men with rifles, 3 | Schütze
    ("@.@ men | men colon @.@", Is.HEAD_COUNT),  # 3 models
    ("[equals total] colon? @.@ (?!heading)", Is.PRICE),  # = 38
    ("profile @[digits]@ with | [piece] .* close @.@ | [piece] @large@", Is.FIGURE),  # Leutnant 30 SMG
    ("[piece] @small@ .* [piece] [digits]$", Is.FIGURE),  # Leutnant SMG 8 pistol 5
    ("@.@ noise* [piece role word with heading team faction chatter]", Is.COUNT),  # 3 Schützen
    ("@.@ noise+ [spelt small] noise* gear", Is.COUNT),  # Un seul a une grenade
    ("noise @spelt@", Is.NOISE),  # Les deux
    ("@spelt@", Is.UNKNOWN),
    ("plus @.@", Is.PRICE),
    ("@.@", Is.FIGURE),
)
# In tokens, how far a number's rule looks on each side.
REACH = 40


def settle_numbers(tokens: list[Token]) -> list[Token]:
    """Say what each number is, and drop the signs that told."""
    for index, token in enumerate(tokens):
        if token.type in (Is.SMALL, Is.SPELT, Is.LARGE):
            before, after = tokens[max(index - REACH, 0) : index], tokens[index + 1 : index + REACH]
            shape = f"{letters(before)}@{token.type}@{letters(after)}"
            token.type = next(found for pattern, found in NUMBER_RULES if compiled(pattern).search(shape))
            token.value = 0 if token.type in (Is.NOISE, Is.UNKNOWN) else token.value
    return [token for token in tokens if token.type not in (Is.TIMES_SIGN, Is.NUMBER_SIGN, Is.POINTS, Is.REPEATED)]


def retype(tokens: list[Token], pattern: str, found: Is, fits: Callable[[Token], object] = bool) -> None:
    """Change the type of each token at which the pattern begins."""
    for match in find_all(tokens, pattern):
        if fits(tokens[match.start()]):
            tokens[match.start()].type = found


def merge(tokens: list[Token], text: str, pattern: str, type_of: Callable[[list[Token]], Is | None]) -> None:
    """Make one token of each run that fits the pattern, if `type_of` gives it a type. A leader stays marked."""
    for match in reversed(list(find_all(tokens, pattern))):
        run = tokens[match.start() : match.end()]
        if found := type_of(run):
            start, end = run[0].start, run[-1].end
            merged = Token(found, text[start:end], start, end, in_brackets=run[0].in_brackets)
            leader = [role for role in of_type(run, Is.ROLE) if labels("roles").one(role.text) == "leader"]
            tokens[match.start() : match.end()] = [merged, *leader]


def type_of_brackets(run: list[Token]) -> Is | None:
    """Tell a remark, such as "(he lost his pistol yesterday)" or "(DP28 model)", from a list of gear."""
    idle = sum(token.text.islower() for token in of_type(run, Is.UNKNOWN, Is.CHATTER))
    return Is.ASIDE if idle > max(len(of_type(run, *PIECES)), 1) or find(run, "open gear men close") else None


def settle_known_words(tokens: list[Token], vocabulary: Vocabulary) -> None:
    # "2 équipes de" is not "équipé de".
    retype(tokens, "(?<=count) with", Is.TEAM, lambda token: labels("senses").one(token.text.split()[0]) == "team")
    # Beside a model's name, "AT gun" only says what it is.
    retype(tokens, "(?<=gear) generic | generic (?=gear)", Is.NOISE)
    retype(tokens, "generic", Is.UNKNOWN)
    if exact_pieces(tokens, Is.PROFILE):
        # Beside a profile, a near miss is another only if it has a count or gear of its own.
        retype(tokens, "(?<!count) profile (?!with | open? gear)", Is.UNKNOWN, lambda token: token.corrected)
    # Nor is "Hans le Grand: rifle" a misspelt Garand.
    retype(tokens, "gear (?=colon gear | [word]* comma profile)", Is.UNKNOWN, lambda token: token.corrected)
    # After a tile, a word that names both a tile and an option is the option, unless it has options itself.
    later = set(of_type(tokens, Is.PROFILE)[1:])
    retype(tokens, "profile (?!with)", Is.GEAR, lambda token: token in later and key(token.word) in vocabulary.goods)
    for match in find_all(tokens, "(?<=[comma colon plus]) dash (?=[comma plus open] | $) | ^dash (?=comma | $)"):
        tokens[match.start()].type, tokens[match.start()].text = Is.NOTHING, EMPTY_SLOT


def join_unknown_words(tokens: list[Token], text: str) -> None:
    """Join unknown words into names and phrases. A known word with a capital may be part of a name."""
    has_capitals = not (text.isupper() or text.islower())

    def type_of_phrase(run: list[Token]) -> Is:
        words = (token.text for token in run if not labels("particles").find(token.text))
        is_name = all(word[0] in '"“«' or (word[0].isupper() and has_capitals) for word in words)
        return Is.NAME if is_name else Is.UNKNOWN

    loose = "[noise chatter maybe faction left men ditto nothing without heading] | total (?!colon? [number])"
    retype(tokens, f"(?<=[profile word]) ({loose})", Is.UNKNOWN, lambda token: token.is_capitalised)
    retype(tokens, "noise unknown", Is.UNKNOWN, lambda one: one.text.istitle() or labels("particles").find(one.text))
    merge(tokens, text, "open [^open close]* close", type_of_brackets)
    merge(tokens, text, "[word] (noise* [word])*", type_of_phrase)
    if not has_capitals:
        retype(tokens, "(?<=profile) unknown [colon open]", Is.NAME, lambda token: token.text.count(" ") < 2)
