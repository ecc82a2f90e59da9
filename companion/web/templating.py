"""What every template can call."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.ext import Extension

from companion.core import words
from companion.core.messages import capital, styled
from companion.groups.access import DAYS_KEPT
from companion.web import assets
from companion.web.context import play_url
from companion.web.groups.visit import group_url
from companion.web.phone import controls, marks
from companion.web.screen import regions

_INDENT = re.compile(r"^ +", re.MULTILINE)
_OPENING_TAG = re.compile(r"<[a-zA-Z](?:\{\{.*?\}\}|\{%.*?%\}|[^<>])*+(?=>)", re.DOTALL)


class _Unindented(Extension):
    """Takes the formatter's layout out of a template as it is compiled, so that phones are not sent it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _OPENING_TAG.sub(_on_one_line, _INDENT.sub("", source))


def _on_one_line(tag: re.Match[str]) -> str:
    # Jinja drops the line break after `{% endif %}`, which would join two attributes.
    # The breaks move into a comment, so that errors still name the right line.
    breaks = "\n" * tag[0].count("\n")
    return tag[0].replace("\n", " ") + "{#" + breaks + "#}" if breaks else tag[0]


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked at every include and import, which costs a tenth of a live update.
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "extensions": [_Unindented], "cache_size": -1}
    app.jinja_env.globals.update(
        icon=marks.icon,
        region=regions.region,
        asset=assets.url,
        play_url=play_url,
        group_url=group_url,
        days_kept=DAYS_KEPT,
    )
    app.jinja_env.filters.update(
        capital=capital,
        styled=styled,
        signed=words.signed,
        figure=words.figure,
        ordinal=words.ordinal,
        plural=words.plural,
        listing=words.listing,
        isolated=words.isolated,
        json=controls.json_attribute,
    )
