"""How a group's use case fails, other than by a plain refusal."""

from companion.store.groups import NoSuchGroup

__all__ = ["NoSuchGroup"]
