"""Serving with gevent's own server, for Windows, where gunicorn does not run."""

import logging
import signal
import socket
import time
from typing import Any, cast

import gevent
from gevent.pywsgi import WSGIServer

from companion.cli import backups
from companion.cli.logs import log_without_keys
from companion.settings import Settings
from companion.web import create_app
from companion.web.context import tables_of


def run(settings: Settings, listener: socket.socket, stop_signals: list[signal.Signals]) -> None:
    log_without_keys()
    app, stopping = create_app(settings), []
    errors = logging.getLogger("companion.server")
    server = WSGIServer(cast(Any, listener), app, spawn=2 * settings.most_streams, log=None, error_log=errors)
    for name in stop_signals:
        signal.signal(name, lambda number, _: stopping.append(number))
    server.start()
    gevent.spawn(backups.keep_daily, settings.database)
    # Polled, because Windows wakes no event loop for Ctrl-C.
    while not stopping:
        time.sleep(0.2)
    tables_of(app).hub.close()
    server.stop(timeout=1)
    tables_of(app).store.engine.dispose()
