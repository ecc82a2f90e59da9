"""When two names or titles are the same. `static/js/pages/faces.js` follows the same rule."""

import re
import unicodedata

_APOSTROPHES = re.compile("[`\u00b4\u02bc\u2018\u2019\u2032]")
# Unicode's default-ignorable characters, but for the tags that tell one flag from another.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    """Equal for texts that differ only in case, spacing, apostrophes, invisible marks or how accents are encoded."""
    visible = _APOSTROPHES.sub("'", _INVISIBLE.sub("", name))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    # A title of nothing but invisible marks still needs a key.
    return " ".join(folded.split()) or name.strip()
