"""The small signs that stand for players and things."""

from functools import cache, lru_cache

from markupsafe import Markup

from companion.core.words import without_bidi_controls


@cache
def icon(name: str, tone: str = "") -> Markup:
    classes = f"icon tinted tone-{tone}" if tone else "icon"
    return Markup('<svg class="{}" aria-hidden="true"><use href="#i-{}"/></svg>').format(classes, name)


@lru_cache(maxsize=1024)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """What tells players apart besides colour: an initial, and where two share it, the first letter that differs."""
    words = ["".join(without_bidi_controls(name).split()) or "?" for name in names]

    def mark(seat: int) -> str:
        initial = words[seat][0].upper()[0]
        alike = [word for word in words if word[0].upper()[0] == initial]
        if len(alike) == 1:
            return initial
        columns = zip(words[seat], *alike, strict=False)
        telling = (own for own, *letters in columns if len({*map(str.lower, letters)}) == len(alike))
        # Failing that, any letter of the name that is not spoken for. A number would explain nothing.
        seconds = (*telling, *words[seat][1:], *map(str, range(1, len(names) + 1)))
        return next(initial + own for own in seconds if (initial + own).lower() not in map(str.lower, marks.values()))

    marks: dict[int, str] = {}
    for seat in sorted(range(len(names)), key=lambda seat: len(words[seat])):  # short names have the fewest letters
        marks[seat] = mark(seat)
    return tuple(marks[seat] for seat in range(len(names)))


@lru_cache(maxsize=1024)
def player_mark(tone: str, initial: str, shape: str = "") -> Markup:
    if shape:
        drawn = '<svg class="mark tone-{}" viewBox="-16 -16 32 32" aria-hidden="true"><use href="#shape-{}"/></svg>'
        return Markup(drawn).format(tone, shape)
    return Markup('<span class="mark tone-{}" aria-hidden="true">{}</span>').format(tone, initial)
