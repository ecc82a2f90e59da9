"""What djLint does not check of the templates, and what becomes of its layout."""

import re

import pytest
from jinja2 import TemplateSyntaxError

from tests.support.server import ROOT


def lines_with(pattern):
    return [
        f"{file.relative_to(ROOT)}:{number}"
        for file in (ROOT / "templates").rglob("*.html")
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if re.search(pattern, line)
    ]


def test_no_line_is_over_120_characters():
    assert lines_with(r".{121}") == []


def test_json_stands_in_single_quotes():
    assert lines_with(r"\|json \}\}(?!')") == []


def test_indentation_is_not_sent_but_that_in_users_text_is(app):
    template = app.jinja_env.from_string("<div>\n  <p>\n    {{ note }}\n  </p>\n</div>")
    assert template.render(note="a\n  b") == "<div>\n<p>\na\n  b\n</p>\n</div>"


def test_attributes_on_lines_of_their_own_stay_apart(app):
    source = "<input\n  {% if n > 1 %}checked{% endif %}\n  {% if n < 3 %}hidden{% endif %}\n  required>"
    assert app.jinja_env.from_string(source).render(n=2) == "<input checked hidden required>"


def test_an_error_after_a_wrapped_tag_names_its_own_line(app):
    with pytest.raises(TemplateSyntaxError) as raised:
        app.jinja_env.from_string('<a id="a"\n   class="b"\n   hidden>\n{% wrong %}')
    assert raised.value.lineno == 4
