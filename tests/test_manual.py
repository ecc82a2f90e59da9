"""The players' manual names controls that exist, and its links lead somewhere."""

import re

import pytest

from companion import translations
from tests.support.server import ROOT

FOR_PLAYERS = ("at-the-table", "gaia", "spaceships", "lost-fleet", "automa", "space-truckin", "score-pad", "groups")
# A column of the CSV, a label with a name in it, and a warning.
NO_LABELS = {"Status", "Pass it to Bo", "The tiles' sizes are estimates"}
FOLD = "This table and this phone"


def text_of(file):
    return (ROOT / file).read_text(encoding="utf-8")


def paths_in(page):
    """Each as the labels to tap, such as ["Menu", "Log"]."""
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(text_of(f"docs/{page}.md").split()))
    return [path.replace("This table", FOLD).split(" → ") for path in bold if path not in NO_LABELS]


def test_every_control_that_it_names_is_a_label_of_the_app():
    labels = {message.id for message in translations.read(translations.files()["de"])}
    assert {label for page in FOR_PLAYERS for path in paths_in(page) for label in path} - labels == set()


@pytest.mark.parametrize("page", FOR_PLAYERS)
def test_a_way_through_the_menu_names_the_fold_where_it_takes_one(page):
    folded = set(re.findall(r'_\("(.+?)"\)', text_of("templates/sheets/menu.html").partition(FOLD)[2]))
    assert "Group" in folded
    assert [path for path in paths_in(page) if path[0] == "Menu" and folded & set(path[1:2])] == []


def test_the_setup_page_gives_the_short_game_the_manual_s_length():
    [minutes] = re.findall(r"about (\d+) minutes", text_of("docs/space-truckin.md"))
    assert f"About {minutes} minutes" in text_of("templates/games/truckin/setup.html")


def headings_of(file):
    titles = re.findall(r"^#+ (.+)", text_of(file), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_its_heading():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https?:)(\S+?)\)", text_of(page)):
            name, _, heading = link.partition("#")
            file = page.parent / name if name else page
            assert file.exists() and (not heading or heading in headings_of(file)), (page.name, link)
