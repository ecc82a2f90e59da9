"""Browser tests share a server, so what it deals to one must not depend on those that ran before it."""

from tests.support.records import truckin_cards


def test_the_shared_server_deals_the_same_every_time(phone, server):
    def dealt():
        demo = phone.page.request.post(f"http://127.0.0.1:{server.port}/demo/truckin").url.split("/t/")[1]
        setup = server.request("GET", f"/api/tables/{demo}/record")[1]["setup"]
        phone.sit(server.create(truckin_cards(draws=4)), "Ann").tap("Demand", "#tray")
        return setup, [sent["card"] for sent in server.entries(phone.key) if sent["kind"] == "draw"]

    first = dealt()
    assert first[1] and dealt() == first
