import pytest
from playwright.sync_api import sync_playwright

from tests.support.phone import Phone, find_chromium, launch
from tests.support.server import ROOT, SEEDED_APP, Server


@pytest.fixture(scope="session")
def browser(need):
    need(find_chromium(), "Chromium is not installed; set CHROMIUM if it is not on the PATH")
    with sync_playwright() as playwright:
        # A page lives too briefly to gain from the optimising compilers.
        yield launch(playwright, "--js-flags=--no-opt --no-maglev")


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('browser')}/tables.db"
    with Server(database, command=SEEDED_APP, cwd=ROOT) as running:
        yield running


@pytest.fixture
def own_server(browser, sqlite_url):
    """For a test that stops it. gevent's server is one process, and so starts sooner."""
    with Server(sqlite_url, "--server", "gevent", command=SEEDED_APP, cwd=ROOT) as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new_phone(at=server, **options):
        phones.append(Phone(browser, at.port, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
