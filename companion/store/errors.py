"""What can go wrong with the database, as sentences."""

# What the drivers say, and what that means to a host. The first that fits counts.
_CAUSES = (
    (("password authentication failed",), "PostgreSQL refused the user or the password."),
    (("no password supplied",), "PostgreSQL wants a password, and the database's URL has none."),
    (('fatal:  role "',), "PostgreSQL has no such user, or does not let it log in."),
    (('fatal:  database "',), "PostgreSQL has no such database. Create it first, with createdb."),
    (("pg_hba.conf",), "PostgreSQL does not let this user in from this machine: see its pg_hba.conf."),
    (("permission denied", "must be owner"), "This PostgreSQL user lacks a right. Make it the database's owner."),
    (("disk is full", "no space left"), "The server's disk is full."),
    (("is locked", "lock timeout"), "The database is locked by another program."),
    (("readonly", "read-only", "disk i/o"), "The database cannot be written: its disk may be full or read-only."),
    (("not a database", "malformed"), "The database file is damaged, or is not a database."),
)


class StoreError(Exception):
    """The database cannot be used. The message is one sentence for a person."""


def store_error(error: Exception) -> StoreError:
    cause = str(getattr(error, "orig", error)).lower()
    fitting = (sentence for phrases, sentence in _CAUSES if any(phrase in cause for phrase in phrases))
    return StoreError(next(fitting, "The database cannot be reached."))
