"""Friends scan the code at the same moment, on a server that has yet to read their languages."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server


@pytest.mark.slow
def test_every_one_gets_its_page(sqlite_url):
    wishes = ["de", "fr"] * 5
    with Server(sqlite_url) as server, ThreadPoolExecutor(len(wishes)) as phones:
        pages = phones.map(lambda wish: server.request("GET", "/", headers={"Accept-Language": wish})[1], wishes)
        assert [page.partition('<html lang="')[2][:2] for page in pages] == wishes
