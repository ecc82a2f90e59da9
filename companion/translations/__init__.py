"""The languages besides English: one gettext catalogue each, read as it is written."""

import io
import json
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from companion.core.language import Language

FOLDER = Path(__file__).parent


@cache
def files() -> dict[str, Path]:
    """By the language's tag, such as "de" or "zh-Hans"."""
    return {file.stem.replace("_", "-"): file for file in sorted(FOLDER.glob("*.po"))}


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, locale=file.stem, abort_invalid=True)


def _for_scripts(catalogue: Catalog) -> str:
    """Sets what `static/js/common/language.js` reads. A catalogue's rule for plurals is JavaScript too."""
    messages = {
        message.id[0] if message.pluralizable else message.id: message.string
        for message in catalogue
        if not message.fuzzy and any(file.endswith(".js") for file, _ in message.locations)
    }
    written = json.dumps(messages, ensure_ascii=False)
    return f"window.catalogue = {{ plural: (n) => Number({catalogue.plural_expr}), messages: {written} }};"


def language_of(catalogue: Catalog) -> Language:
    """What it lacks is said in English."""
    write_mo(compiled := io.BytesIO(), catalogue)
    compiled.seek(0)
    locale = Locale.parse(catalogue.locale)
    return Language(locale, GNUTranslations(compiled), str(locale).replace("_", "-"), _for_scripts(catalogue))
