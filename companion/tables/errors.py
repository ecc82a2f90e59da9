"""How a use case fails, other than by a refusal."""

from companion.store.errors import StoreError

__all__ = ["NoSuchTable", "StoreError"]


class NoSuchTable(Exception):
    pass
