"""What the host can see: every group and table, the backups and the disk."""

import hmac
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from companion.core.names import name_key
from companion.groups.access import Deleted, deleted
from companion.groups.service import Group
from companion.store import access, daily_backups
from companion.store.backup import backup_folder
from companion.tables.digests import Listed, listed
from companion.tables.service import Tables


class Found(NamedTuple):
    groups: list[Group]
    tables: list[Listed]
    deleted: list[Deleted]


def is_host_key(tables: Tables, key: str) -> bool:
    return hmac.compare_digest(key.encode(errors="replace"), access.host_key(tables.store).encode())


def replace_host_key(tables: Tables) -> str:
    access.replace_host_key(tables.store)
    return access.host_key(tables.store)


def search(tables: Tables, typed: str) -> Found:
    """All that has every typed word in its name, its title or its players' names."""
    words = set(map(name_key, typed.split()))

    def fits(*texts: str) -> bool:
        text = " ".join(map(name_key, texts))
        return all(word in text for word in words)

    groups = sorted(tables.store.in_any_schema(Group), key=lambda group: (name_key(group.name), group.id))
    # As they were stored: after an upgrade, folding them all again would take minutes.
    stored = listed(tables.store.all_tables(), tables.games)
    return Found(
        [group for group in groups if fits(group.name)],
        [table for table in stored if fits(table.title, *(player["name"] for player in table.players))],
        [one for one in deleted(tables) if fits(one.title, *one.names)],
    )


def backups(tables: Tables) -> dict[date, Path]:
    return daily_backups.kept(tables.store.engine.url)


def disk(tables: Tables) -> tuple[int, int, int] | None:
    """The `total`, `used` and `free` bytes where the backups are. None if their folder could not be made."""
    with suppress(OSError):
        return shutil.disk_usage(backup_folder(tables.store.engine.url))
    return None
