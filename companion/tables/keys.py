"""Keys, ids and join codes."""

import re
import secrets
import unicodedata

# No 0 O Q, 1 I L, 5 S, 8 B, 2 Z, 6 G or U V pairs.
CODE_LETTERS = "ACDEFHJKMNPRTUWXY234679"
CODE_LENGTH = 6
KEY = re.compile(r"[0-9a-f]{32}")


def new_key() -> str:
    """128 bits, in letters that no messenger trims off a link."""
    return secrets.token_hex(16)


def new_id() -> str:
    return secrets.token_hex(8)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """Without case, spaces or dashes of any kind."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", typed).upper() if letter.isalnum())
