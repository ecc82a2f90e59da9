"""Each test has its own app and database. Compiling their routes and SQL anew would take longer than most tests."""

from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule

_builders, _dialects, _statements = {}, {}, LRUCache(2000)


def share_routes():
    compile_builder = Rule._compile_builder

    def once(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in _builders:
            _builders[key] = compile_builder(rule, append_unknown)
        return _builders[key]

    Rule._compile_builder = once


def share_statements(engine):
    """A compiled statement is found again only with the very same dialect."""
    engine.dialect = _dialects.setdefault(engine.dialect.name, engine.dialect)
    engine.update_execution_options(compiled_cache=_statements)
