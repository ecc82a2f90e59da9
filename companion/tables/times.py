"""Times as the log holds them."""

from datetime import UTC, datetime

from companion.core.changes import Moment

# In seconds. A table that was in use within this time belongs to the same game night.
NIGHT = 12 * 60 * 60


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def moment(at: Moment) -> datetime | None:
    """An entry's time in UTC, if it is one that can be read."""
    try:
        if isinstance(at, str):
            parsed = datetime.fromisoformat(at)
            return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
        return None if at is None else datetime.fromtimestamp(at, UTC)
    except (ValueError, OverflowError, OSError):
        return None


def as_written(at: Moment) -> datetime | None:
    """An entry's time in the zone that it was written in, so that its date is the players' own."""
    if not (time := moment(at)) or not 1 < time.year < 9999:
        return None
    return datetime.fromisoformat(at) if isinstance(at, str) else time


def within(seconds: float, one: Moment, other: Moment) -> bool:
    """False where either time is unknown."""
    first, second = moment(one), moment(other)
    return bool(first and second and abs((second - first).total_seconds()) <= seconds)
