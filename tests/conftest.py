import gc
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from companion import chance
from companion.settings import Settings
from companion.store.schema import migrate, opened
from companion.store.tables import Store
from companion.web import create_app
from companion.web.context import tables_of
from tests.support import compiled_once, postgres
from tests.support.seeded import seeded_luck, seeded_rng
from tests.support.server import ROOT

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, servers and tests marked slow")


def pytest_configure():
    # Without cached bytecode, every server that a test starts would compile the whole app again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)


def pytest_ignore_collect(collection_path, config):
    """Even reading the browser tests takes seconds."""
    return True if config.getoption("quick") and collection_path == ROOT / "tests/browser" else None


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    def slow(item):
        on_postgresql = "postgresql" in getattr(getattr(item, "callspec", None), "params", {}).values()
        return on_postgresql or item.get_closest_marker("slow") or {"browser", "cluster"} & set(item.fixturenames)

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(slow, items)))
        items[:] = [item for item in items if not slow(item)]


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    monkeypatch.setattr(chance, "new_rng", seeded_rng)
    monkeypatch.setattr(chance, "luck_of", seeded_luck)


@pytest.fixture(scope="session")
def need():
    def need(thing, why):
        if not thing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
        return thing

    return need


@pytest.fixture(scope="session")
def shared():
    """The reference games are no part of the project, so CI too goes without them."""
    folder = Path(ROOT.parent, "shared")
    if not (folder / "check_reference").is_file():
        pytest.skip("the reference games are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def cluster(need):
    with postgres.Cluster(need(postgres.find_programs(), "PostgreSQL is not installed")) as running:
        yield running


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/tables.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("cluster").new_database()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database. Copying it is many times quicker than migrating one for each test."""
    file = tmp_path_factory.mktemp("migrated") / "tables.db"
    with opened(f"sqlite:///{file}") as engine:
        migrate(engine)
        Store(engine).secret()
    return file


@pytest.fixture
def make_app(sqlite_url, migrated, monkeypatch):
    # No test cuts the power, and waiting for the disk would take a good part of each.
    monkeypatch.setattr("companion.store.engine.DURABLE", "PRAGMA synchronous=OFF")
    apps = []

    def make_app(database=sqlite_url, games=None, **options):
        if database == sqlite_url and not (file := Path(database.removeprefix("sqlite:///"))).exists():
            shutil.copy(migrated, file)
        else:
            with opened(database) as engine:
                migrate(engine)
        with compiled_once.routes_and_statements():
            apps.append(create_app(Settings(database=database, **options), *([games] if games else [])))
        apps[-1].jinja_env.bytecode_cache = compiled_once.TEMPLATES
        return apps[-1]

    yield make_app
    for app in apps:
        tables_of(app).hub.close()
        tables_of(app).store.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def client(app):
    return app.test_client()
