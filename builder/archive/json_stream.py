"""Walks a JSON text too large to hold: its outer objects and arrays by hand, and each value within by `json`."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from builder.archive.layout import TooMuch
from rules.document import MAX_BYTES

BLOCK = 2**18
# In characters. A document of the largest size, all in six-character escapes, fits.
MAX_VALUE = 6 * MAX_BYTES + BLOCK
# Of those, outside strings, where three characters can make an object of a hundred bytes.
MAX_STRUCTURE = 500_000
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
SPACE = re.compile(r"[ \t\n\r]*")
DECODER = json.JSONDecoder()


class JsonStream:
    """Raises `ValueError` for what is not JSON."""

    def __init__(self, source: IO[str]) -> None:
        self.source, self.text, self.place = source, "", 0

    def read_on(self) -> bool:
        held = len(self.text) - self.place
        if held >= MAX_VALUE or (held > MAX_STRUCTURE and len(STRING.sub("", self.text[self.place :])) > MAX_STRUCTURE):
            raise TooMuch
        more = self.source.read(min(max(held, BLOCK), MAX_VALUE - held))
        self.text, self.place = self.text[self.place :] + more, 0
        return bool(more)

    def peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        while True:
            spaces = SPACE.match(self.text, self.place)
            assert spaces
            if spaces.end() < len(self.text) or not self.read_on():
                self.place += len(spaces[0])
                return self.text[self.place : self.place + 1]

    def takes(self, sign: str) -> bool:
        if found := self.peek() == sign:
            self.place += len(sign)
        return found

    def expect(self, sign: str) -> None:
        if not self.takes(sign):
            raise ValueError(f"expected {sign!r}")

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.place)
            except json.JSONDecodeError:
                if not self.read_on():
                    raise
                continue
            length = end - self.place
            # A number may go on in the next block.
            if end < len(self.text) or not self.read_on():
                self.place += length
                return value

    def items(self, opening: str = "[", closing: str = "]") -> Iterator[int]:
        """Stops before each item of an array, which the caller must then read."""
        self.expect(opening)
        for index in count():
            if self.takes(closing):
                return
            if index:
                self.expect(",")
            yield index

    def fields(self) -> Iterator[str]:
        """Stops before each value of an object, which the caller must then read."""
        seen = set()
        for _index in self.items("{", "}"):
            if not isinstance(name := self.value(), str) or name in seen:
                raise ValueError("expected a new field's name")
            seen.add(name)
            self.expect(":")
            yield name
