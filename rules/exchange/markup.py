"""Markdown and BBCode, put on a list's lines and taken off them. A player's words never become markup."""

import re

MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&$]")
# "[List] First go" is a thread's subject.
NO_SUBJECT = r"(?!(?-i:List)\] \w)"
BBCODE_TAGS = re.compile(rf"\[{NO_SUBJECT}/?(?:b|i|u|list|url|code|quote|\*)\]", re.IGNORECASE)
# What forums and chats put in a line. A name between quotation marks keeps its own.
STYLING = re.compile(
    r'("(?:[^"\\]|\\.){0,1200}")|'
    rf"\[{NO_SUBJECT}"
    r"/?(?:[biu]|list|url|code|quote|size|colou?r|center|font|spoiler|li|ul|img)(?:=[^\]]{0,60})?\]|\*\*|__",
    re.IGNORECASE,
)
BANNER = re.compile(r"(?:#{1,6} )?(?:([+=~]{1,9}|-{2,9}) ?(.*?) ?\1|(.*))", re.DOTALL)
ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def markdown(text: str) -> str:
    escaped = MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    # At the start of a line, these would make a list or a rule.
    return re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", escaped)


def bbcode(text: str) -> str:
    """BBCode has no escape that all forums know, so an unseen character breaks whatever could be a tag."""
    return re.sub(r"\[(?!\d+\])", f"[{ZERO_WIDTH}", text)


def unfenced(text: str) -> str:
    """Chats put a code fence round a pasted list."""
    return re.sub(r"^```\w*[ ]*$", "", text, flags=re.MULTILINE)


def unmarked(text: str) -> str:
    start = text.lstrip()
    if re.match(r"#{1,6} |\*\*", start):
        text = re.sub(r"(?<!\\)\*\*", "", text)
        return re.sub(r"\\([^\w\s\"])|\\(_)", r"\1\2", text)
    return (BBCODE_TAGS.sub("", text.replace("\n[*]", "\n- ")) if BBCODE_TAGS.match(start) else text).replace(
        ZERO_WIDTH, ""
    )


def undecorated(line: str) -> tuple[str, bool]:
    """A line without its styling, and whether that set it off as a heading."""
    plain = STYLING.sub(lambda found: found[1] or "", re.sub(r"^(?:\[list\] ?)?\[\*\] ?", "- ", line)).strip()
    banner = BANNER.fullmatch(plain) if len(plain) < 2000 else None
    inner = plain if banner is None else banner[2] if banner[1] else banner[3]
    return inner, inner != plain
