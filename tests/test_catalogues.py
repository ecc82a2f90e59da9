"""Every catalogue is up to date, complete, and safe to fill in."""

import pytest
from babel.messages import Catalog, Message

from companion import translations
from companion.translations import upkeep
from tests.support.languages import every_message


@pytest.mark.slow
def test_every_catalogue_is_sound():
    found = {
        tag: list(upkeep.faults(translations.read(file), every_message())) for tag, file in translations.files().items()
    }
    assert found == {tag: [] for tag in found}, "Run: python -m companion.translations"


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("{name} takes {vp:signed}", "{vp:signed} für {name:capital}", ""),
        ("{names:or}", "{names:commas}", ""),
        (("{count} mine", "{count} mines"), ("eine Mine", "{count} Minen"), ""),
        (("{count} mine", "{count} mines"), ("eine Mine", ""), "not translated"),
        ("{name} wins", "{Name} gewinnt", "other placeholders"),
        ("{name} wins", "Gewonnen", "other placeholders"),
        ("{name} wins", "{name:ordinal} gewinnt", "other placeholders"),
        ("{name} wins", "{name gewinnt", "a stray brace"),
        ("<b>Take</b> it", "<b>Nimm es", "other tags"),
    ],
)
def test_a_translation_s_fault(english, translated, fault):
    assert upkeep.fault_of(Message(english, translated)) == fault


def test_updating_keeps_translations_and_drops_what_is_gone(tmp_path):
    file, old, wanted = tmp_path / "de.po", Catalog("de"), Catalog()
    for english, german in (("Pass", "Passen"), ("Gone", "Weg")):
        old.add(english, german, [("a.py", 0)])
    for english in ("Pass", "New"):
        wanted.add(english, locations=[("a.py", 0)])
    assert sorted(upkeep.faults(old, wanted)) == ["out of date: 'Gone' in a.py", "out of date: 'New' in a.py"]
    upkeep.update(old, wanted)
    upkeep.write(old, file)
    assert list(upkeep.faults(translations.read(file), wanted)) == ["not translated: 'New'"]
    assert "#: a.py\n" in file.read_text()
