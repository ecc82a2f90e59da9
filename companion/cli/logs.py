"""The server's log, which never holds a key or the invitation code."""

import logging
import re

# gunicorn names the address of a request that fails, and the query of an invitation's link or its QR code is secret.
_KEY = re.compile(r"[0-9a-f]{32}|(?<=[?&]code=).*|(?<=[?&]path=).*")


class _WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("KEY", super().format(record))


def log_without_keys(*loggers: logging.Logger) -> None:
    for logger in (logging.getLogger(), *loggers):
        handler = logging.StreamHandler()
        handler.setFormatter(_WithoutKeys("%(asctime)s %(levelname)s %(message)s"))
        logger.handlers = [handler]
