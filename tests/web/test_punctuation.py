"""What stands between words, and the app's own names for teams, follow the phone's language."""

import re

import pytest

from companion.core.entry import entry
from companion.core.language import speaking
from companion.core.messages import Message, punctuation
from companion.core.words import quoted
from companion.web.languages import language
from tests.support.groups import Group
from tests.support.records import pad, row
from tests.support.server import ROOT


def test_no_template_has_punctuation_of_its_own():
    after_a_value = r"\}\}(</\w+>)?[,.:;](\s|<|\{%)"
    as_a_string = r"""(join\(|~ |\{\{ )["'][,.:;] ["'][) ]"""
    own = re.compile(f"{after_a_value}|{as_a_string}")
    lines = (line for file in (ROOT / "templates").rglob("*.html") for line in file.read_text().splitlines())
    assert list(filter(own.search, lines)) == []


@pytest.mark.parametrize(
    ("tag", "colon", "quotation"),
    [("en", ": ", "“{a}”"), ("de", ": ", "„{a}“"), ("fr", "\xa0: ", "«\xa0{a}\xa0»"), ("zh-Hans", "：", "“{a}”")],
)
def test_colons_and_quotation_marks_are_the_language_s(tag, colon, quotation):
    made_in_english = Message("{typed}", typed=quoted("{a}"))
    with speaking(language(tag)):
        assert (punctuation(": "), str(made_in_english)) == (colon, quotation)


def test_a_group_shows_teams_in_the_phone_s_language_and_stores_them_in_english(app):
    group = Group(app)
    group.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    group.add(pad(row(3, 2, 1), entry("finish"), teams=("Team A", "Team 2", "Team Ann")))
    play = f"/plays/{group.ledger.shown[0].id}"
    for page in (play, f"{play}/share"):
        assert set(re.findall(r"(?:Équipe|Team) \w+", group.get(page))) == {"Équipe A", "Équipe 2", "Team Ann"}
    assert re.findall(r"Team \w+", group.get("/group.json")) == ["Team A", "Team 2", "Team Ann"]
