"""What every template can call."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from companion.core import words
from companion.core.messages import capital
from companion.tables.access import DAYS_KEPT
from companion.web import assets
from companion.web.addresses import play_url
from companion.web.groups.visit import group_url
from companion.web.phone import controls, marks
from companion.web.screen import regions


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked at every include and import, which costs a tenth of a live update.
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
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
        signed=words.signed,
        figure=words.figure,
        initial=lambda name: marks.initials((name,))[0],
        ordinal=words.ordinal,
        plural=words.plural,
        listing=words.listing,
        isolated=words.isolated,
        json=controls.json_attribute,
    )
