"""Where the program's own files and the user's data are."""

from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the top-level folders inside the package.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
MIGRATIONS = _ROOT / "migrations"


def data_folder() -> Path:
    return user_data_path("table-companion", appauthor=False)


def database_url(file: Path) -> str:
    return f"sqlite:///{quote(str(file), errors='surrogateescape')}"


def default_database() -> str:
    return database_url(data_folder() / "tables.db")
