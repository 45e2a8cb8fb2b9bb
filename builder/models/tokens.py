"""Secrets for addresses."""

import secrets


def new_token() -> str:
    """Return 128 random bits as letters and digits, since chats cut punctuation off the end of a link."""
    while not (token := secrets.token_urlsafe(17)).isalnum():
        pass
    return token


def play_token() -> str:
    return secrets.token_hex(16)
