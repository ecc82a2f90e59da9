"""How a use case fails, other than by a plain refusal."""

from companion.core.messages import Message, joined
from companion.core.refusal import Refusal
from companion.store.errors import StoreError
from companion.tables.table import Table

__all__ = ["NoSuchTable", "StoreError", "Unplayable"]


class NoSuchTable(Exception):
    pass


class Unplayable(Refusal):
    """The rules cannot work with a table's stored setup. It can still be exported, corrected and deleted."""

    def __init__(self, table: Table) -> None:
        why = table.objection.message if table.objection else ""
        super().__init__(
            joined("sentences", Message("This table cannot be scored until its setup is corrected."), why),
            code="unplayable-setup",
        )
        self.table = table
