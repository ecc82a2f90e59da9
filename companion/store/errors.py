"""What can go wrong with the database, as sentences."""

from companion.core.messages import Message, Text

# What the drivers say, and what that means to a host. The first that fits counts.
_CAUSES = (
    (("password authentication failed",), Message("PostgreSQL refused the user or the password.")),
    (("no password supplied",), Message("PostgreSQL wants a password, and the database's URL has none.")),
    (('fatal:  role "',), Message("PostgreSQL has no such user, or does not let it log in.")),
    (('fatal:  database "',), Message("PostgreSQL has no such database. Create it first, with createdb.")),
    (("pg_hba.conf",), Message("PostgreSQL does not let this user in from this machine: see its pg_hba.conf.")),
    (
        ("permission denied", "must be owner"),
        Message("This PostgreSQL user lacks a right. Make it the database's owner."),
    ),
    (("disk is full", "no space left"), Message("The server's disk is full.")),
    (("is locked", "lock timeout"), Message("The database is locked by another program.")),
    (
        ("readonly", "read-only", "disk i/o"),
        Message("The database cannot be written: its disk may be full or read-only."),
    ),
    (("not a database", "malformed"), Message("The database file is damaged, or is not a database.")),
)


class StoreError(Exception):
    """The database cannot be used. The message is one sentence for a person.

    One that only the command line can meet is a plain string.
    """

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


def store_error(error: Exception) -> StoreError:
    # SQLAlchemy wraps the driver's error in `orig`. It cannot be imported here: see `sqlite_files.py`.
    cause = str(getattr(error, "orig", error)).lower()
    fitting = (sentence for phrases, sentence in _CAUSES if any(phrase in cause for phrase in phrases))
    return StoreError(next(fitting, Message("The database cannot be reached.")))
