"""Secrets for addresses."""

import secrets


def new_token() -> str:
    """128 random bits. It ends in a letter or a digit, since chats cut punctuation off the end of a link."""
    while not (token := secrets.token_urlsafe(17)).isalnum():
        pass
    return token


def play_token() -> str:
    return secrets.token_hex(16)
