from tests.support.records import truckin
from tests.support.web import create, seated, text_of


def test_a_change_of_the_rules_is_not_said_to_be_for_one_player(app, client):
    key = create(client, truckin())
    ann = seated(app, key, 0)
    named = ["for Bo" in text_of(ann.get(f"/t/{key}/sheet/{name}?seat=1").text) for name in ("more", "rules")]
    assert named == [True, False]
