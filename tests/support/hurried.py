"""The `companion` command, which takes the date from the file that TODAY names, and looks at it all the time."""

import os
from datetime import date
from pathlib import Path

from companion.cli import main, serving


class Calendar(date):
    @classmethod
    def today(cls):
        return date.fromisoformat(Path(os.environ["TODAY"]).read_text())


def hurry():
    from companion.cli import backups

    backups.date, backups.SECONDS_BETWEEN_LOOKS = Calendar, 0.02


def after_hurrying(function):
    return lambda *arguments: (hurry(), function(*arguments))[1]


if __name__ == "__main__":
    from companion.cli import gunicorn_server

    serving._prepare = after_hurrying(serving._prepare)
    gunicorn_server._after_worker_starts = after_hurrying(gunicorn_server._after_worker_starts)
    main()
