"""What shows that an installation is whole."""

import re

from tests.support.records import gaia_begun, truckin


def draws_both_games(server, headers=None):
    """Returns the key of one of the tables that it makes."""
    for record, drawn in ((gaia_begun(), "Trading Volume"), (truckin(), "Map of the galaxy")):
        key = server.request("POST", "/api/tables", record, headers or {})[1]["key"]
        status, page = server.request("GET", f"/t/{key}/screen")
        assert (status, drawn in page) == (200, True)
        files = re.findall(r'(?:src|href)="(/[^"]+)"', page)
        assert len(files) > 5
        assert {server.request("GET", file)[0] for file in files} == {200}
    return key
