"""What templates say: `_("A sentence with {name}.", name=name)`, `ngettext` and `pgettext`. Each makes a message."""

from flask import Flask
from markupsafe import Markup, escape

from companion.core.language import spoken
from companion.core.messages import Counted, Message, joined, styled
from companion.web import assets, languages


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


def install(app: Flask) -> None:
    templates = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    templates.globals.update(_=_Html, gettext=_Html, ngettext=_CountedHtml, pgettext=_Html.in_context)
    templates.globals.update(spoken=spoken, languages=languages.offered, words_url=assets.words_url)
    templates.filters.update(joined=lambda parts, style: joined(style, *parts))
