"""Keys, ids and join codes."""

import re
import secrets
import unicodedata

# No two that look alike, such as 0 and O, 1 and I, or 2 and Z.
CODE_LETTERS = "ACDEFHJKMNPRTUWXY234679"
CODE_LENGTH = 6
KEY = re.compile(r"[0-9a-f]{32}")


def new_key() -> str:
    """128 bits in hexadecimal, since messengers cut a `-` or `_` off the end of a link."""
    return secrets.token_hex(16)


def new_id() -> str:
    return secrets.token_hex(8)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """Without case, spaces or dashes of any kind."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", typed).upper() if letter.isalnum())
