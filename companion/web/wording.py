"""What templates say: `_("A sentence with {name}.", name=name)`, `ngettext` and `pgettext`. Each makes a message."""

from datetime import date
from functools import partial

from babel.dates import format_date
from babel.units import format_unit
from flask import Flask
from markupsafe import Markup, escape

from companion.core.game import Catalog
from companion.core.language import spoken
from companion.core.messages import Counted, Message, Term, Text, in_english, punctuation, styled
from companion.core.words import decimal_sign, isolated
from companion.web import assets, languages
from companion.web.context import tables_of


class _Escaped:
    def __init__(self, value: object) -> None:
        self._value = value

    def __format__(self, style: str) -> str:
        return self._value if isinstance(self._value, Markup) else escape(styled(self._value, style))


class _Html(Message):
    """Its own words may hold tags without attributes. Its parameters are escaped, unless they are markup.

    It is put into words only when it is written out, since Jinja keeps an imported template's constants.
    """

    def __html__(self) -> str:
        parameters = {name: _Escaped(value) for name, value in self.params.items()}
        return self._pattern().replace('"', "&#34;").format_map(parameters)


class _CountedHtml(_Html, Counted):
    pass


def titled(games: Catalog, name: str, game: str = "") -> Text:
    """A stored title, or an expansion of that `game`: English for the app's own games, and else a user's text."""
    is_own = any(in_english(own.title) == (game or name) for own in games.values())
    return Term("", isolated(name)) if is_own and name else isolated(name)


def _month(month: str, pattern: str) -> str:
    """Of "2025-03", in one of Unicode's patterns for dates."""
    return format_date(date.fromisoformat(f"{month}-01"), pattern, spoken().locale)


def _size(size: int) -> str:
    unit, scale = ("gigabyte", 1e9) if size >= 1e9 else ("megabyte", 1e6) if size >= 1e6 else ("kilobyte", 1e3)
    return format_unit(size / scale, f"digital-{unit}", "short", "#,##0.0", spoken().locale)


def install(app: Flask) -> None:
    templates = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    templates.globals.update(_=_Html, gettext=_Html, ngettext=_CountedHtml, pgettext=_Html.in_context)
    templates.globals.update(spoken=spoken, languages=languages.offered, words_url=assets.words_url)
    templates.globals.update(decimal_sign=decimal_sign, punct=punctuation)
    templates.filters.update(
        titled=partial(titled, tables_of(app).games),
        month=_month,
        size=_size,
    )
