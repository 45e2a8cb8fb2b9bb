"""Markdown and BBCode, put on a list's lines and taken off them. A player's words never become markup."""

import re

MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&$]")
BBCODE_TAGS = re.compile(r"\[/?(?:b|i|u|list|url|code|quote|\*)\]", re.IGNORECASE)
ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def markdown(text: str) -> str:
    escaped = MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    # At the start of a line, these would make a list or a rule.
    return re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", escaped)


def bbcode(text: str) -> str:
    """BBCode has no escape that all forums know, so an unseen character breaks whatever could be a tag."""
    return re.sub(r"\[(?!\d+\])", f"[{ZERO_WIDTH}", text)


def unmarked(text: str) -> str:
    # Chats put a code fence round a pasted list.
    text = re.sub(r"^```\w*[ ]*$", "", text, flags=re.MULTILINE)
    start = text.lstrip()
    if re.match(r"#{1,6} |\*\*", start):
        text = re.sub(r"^#{1,6} |(?<!\\)\*\*", "", text, flags=re.MULTILINE)
        return re.sub(r"\\([^\w\s\"])|\\(_)", r"\1\2", text)
    return (BBCODE_TAGS.sub("", text) if BBCODE_TAGS.match(start) else text).replace(ZERO_WIDTH, "")
