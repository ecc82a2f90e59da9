"""Each test has its own app and database. Compiling their routes, templates and SQL anew would outlast most tests."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Map

_dialects, _statements = {}, LRUCache(2000)


class _Routes(Map):
    """One for all apps, which add the same rules to it."""

    def __init__(self, **options):
        super().__init__(**options)
        self._added = set()

    def add(self, rule):
        if (key := (rule.rule, rule.endpoint, frozenset(rule.methods))) not in self._added:
            self._added.add(key)
            super().add(rule)


class _Templates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


TEMPLATES, _routes = _Templates(), staticmethod(cache(_Routes))


def _engine(url, **options):
    """A compiled statement is found again only with the very same dialect."""
    engine = create_engine(url, execution_options={"compiled_cache": _statements}, **options)
    engine.dialect = _dialects.setdefault(engine.dialect.name, engine.dialect)
    return engine


@contextmanager
def routes_and_statements():
    """For the making of an app."""
    with patch.object(Flask, "url_map_class", _routes), patch("companion.store.engine.create_engine", _engine):
        yield
