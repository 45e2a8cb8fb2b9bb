"""The markups of chats and forums, put on a list's lines and taken off them. A player's words never become markup."""

import re

MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&$]")
# "[List] First go" is a thread's subject.
NO_SUBJECT = r"(?!(?-i:List)\] \w)"
BBCODE_TAGS = re.compile(rf"\[{NO_SUBJECT}/?(?:b|i|u|list|url|code|quote|\*)\]", re.IGNORECASE)
# What forums and chats put in a line. A name between quotation marks keeps its own.
STYLING = re.compile(
    r'("(?:[^"\\]|\\.){0,1200}")|'
    rf"\[{NO_SUBJECT}"
    r"/?(?:[biu]|list|url|code|quote|size|colou?r|center|font|spoiler|li|ul|img)(?:=[^\]]{0,60})?\]|\*\*|__"
    r"|(?<!\w)\*([^\s*][^*]{0,200})(?<! )\*(?!\w)",
    re.IGNORECASE,
)
BANNER = re.compile(r"(?:#{1,6} )?(?:([+=~]{1,9}|-{2,9}) ?(.*?) ?\1|(.*))", re.DOTALL)
ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"
# Within "@all", "<#12>", "https://", ":smile:", "example.org" and "[words](address)".
LIVE_TEXT = re.compile(r"(?<=[@:])(?=[\w/])|(?<=<)(?=[@#])|(?<=\w\.)(?=[^\W\d]{2}|\d+\.\d)|(?<=\])(?=\()")
# WhatsApp has no escapes, so its signs give way to others that look the same. The unseen mark tells them from a
# player's own.
LOOK_ALIKES = {
    "*": "\N{WORD JOINER}\N{ASTERISK OPERATOR}",
    "_": "\N{WORD JOINER}\N{MODIFIER LETTER LOW MACRON}",
    "~": "\N{WORD JOINER}\N{TILDE OPERATOR}",
    "`": "\N{WORD JOINER}\N{MODIFIER LETTER GRAVE ACCENT}",
}


def inert(text: str) -> str:
    """Break whatever would become a mention, a link or an emoji, with an unseen character."""
    return LIVE_TEXT.sub(ZERO_WIDTH, text)


def markdown(text: str) -> str:
    escaped = MARKDOWN_SIGNS.sub(r"\\\g<0>", inert(text))
    # At the start of a line, these would make a list or a rule.
    return re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", escaped)


def bbcode(text: str) -> str:
    """BBCode has no escape that all forums know, so an unseen character breaks whatever could be a tag."""
    return re.sub(r"\[(?!\d+\])", f"[{ZERO_WIDTH}", inert(text))


def chat_line(text: str) -> str:
    """Make a line inert, and keep its start from making a list, a heading or a quotation."""
    return re.sub(r"^(?=[-#>]|\d+\. )", ZERO_WIDTH, inert(text))


def discord(text: str) -> str:
    """Escape only what Discord acts on, since each backslash counts towards its length."""
    return re.sub(r"[\\*_~`|<]", r"\\\g<0>", chat_line(text))


def whatsapp(text: str) -> str:
    """Replace the signs that WhatsApp acts on."""
    return chat_line(text).translate(str.maketrans(LOOK_ALIKES))


def unfenced(text: str) -> str:
    """Chats put a code fence round a pasted list."""
    return re.sub(r"^```\w*[ ]*$", "", text, flags=re.MULTILINE)


def unmarked(text: str) -> str:
    """Take off the markup that a text begins in."""
    start = text.lstrip()
    if re.match(r"#{1,6} |\*\*", start):
        text = re.sub(r"(?<!\\)\*\*", "", text)
        text = re.sub(r"\\([^\w\s\"])|\\(_)", r"\1\2", text)
    elif BBCODE_TAGS.match(start):
        text = BBCODE_TAGS.sub("", text.replace("\n[*]", "\n- "))
    else:
        text = re.sub(r"\A(\s*)\*([^\s*][^*\n]*)\*(?=\n)", r"\1\2", text)
    for sign, look_alike in LOOK_ALIKES.items():
        text = text.replace(look_alike, sign)
    return text.replace(ZERO_WIDTH, "")


def undecorated(line: str) -> tuple[str, bool]:
    """A line without its styling, and whether that set it off as a heading."""
    bulleted = re.sub(r"^(?:\[list\] ?)?\[\*\] ?", "- ", line)
    plain = STYLING.sub(r"\1\2", bulleted).strip()
    banner = BANNER.fullmatch(plain) if len(plain) < 2000 else None
    inner = plain if banner is None else banner[2] if banner[1] else banner[3]
    return inner, inner != plain
