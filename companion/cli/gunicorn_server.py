"""Serving with gunicorn's gevent workers."""

import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication

from companion.cli.logs import log_without_keys
from companion.settings import Settings

_SECONDS_TO_FINISH = 0.4


def _after_worker_starts(worker: Any, database: str) -> None:
    import gevent

    from companion.cli import backups
    from companion.web.context import tables_of

    def wind_down() -> None:
        # Streams and idle connections would hold the worker for its whole graceful timeout.
        tables_of(worker.wsgi).hub.close()
        gevent.sleep(_SECONDS_TO_FINISH)
        sys.exit(0)

    def stop(*_: object) -> None:
        worker.alive = False
        gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, wind_down)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGQUIT, stop)
    # The terminal's signals reach the whole process group; the master then stops the workers in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    gevent.spawn(backups.keep_daily, database)


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, object]) -> None:
        self._settings, self._options = settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from companion.web import create_app

        return create_app(self._settings)


def run(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    stop_signals: list[signal.Signals],
    stopped: Callable[[], None],
) -> None:
    def starting(arbiter: Any) -> None:
        log_without_keys(arbiter.log.error_log)
        # To gunicorn, a hang-up means "reload".
        arbiter.handle_hup = arbiter.handle_term if signal.SIGHUP in stop_signals else lambda: None

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gevent",
        # Streams are capped at half of this, so that taps always find a connection.
        "worker_connections": 2 * settings.most_streams,
        "keepalive": 60,
        "graceful_timeout": 2,
        "loglevel": "warning",
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "on_starting": starting,
        "on_exit": lambda arbiter: stopped(),
        "post_worker_init": lambda worker: _after_worker_starts(worker, settings.database),
    }
    _Application(settings, options).run()
