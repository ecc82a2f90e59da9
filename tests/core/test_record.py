import codecs
import json
from dataclasses import replace

import pytest

from companion.core.documents import read_json
from companion.core.entry import Points, entry
from companion.core.kit import Contest
from companion.core.messages import Term
from companion.core.record import read_record, write_record
from companion.core.refusal import Refusal
from companion.core.scores import score_sheet
from companion.games import GAMES
from tests.replays.games import whole_game
from tests.support.languages import plain_strings, values_of
from tests.support.records import ODD_NAMES, gaia, replay_of, scored, truckin

TEXT = json.dumps(gaia(entry("points", 0, vp=3), names=ODD_NAMES), ensure_ascii=False, indent=1)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "utf-16-without-bom"],
)
def test_a_file_saved_again_reads_alike(saved):
    assert read_json(saved) == json.loads(TEXT)


@pytest.mark.parametrize(
    ("data", "code", "values"),
    [
        (b"", "empty", {}),
        (" \r\n".encode("utf-16"), "empty", {}),
        (b'{\n"a": }', "not-json", {"line": 2, "column": 6}),
        ('{"name": "Zoë"}'.encode("cp1252"), "not-text", {}),
        (codecs.BOM_UTF8 + "{}".encode("utf-8-sig"), "not-text", {}),
        (b"[" * 100_000, "too-deep", {"most": 20}),
        (b"[" * 21 + b"]" * 21, "too-deep", {"most": 20}),
        (b'{"vp": 1, "vp": 2}', "repeated-field", {"field": "“vp”"}),
        (b'{"vp": NaN}', "not-json", {"value": "NaN"}),
        (b"9" * 5000, "not-json", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_its_cause(data, code, values):
    with pytest.raises(Refusal) as refused:
        read_json(data)
    assert refused.value.code == code and values.items() <= values_of(refused.value).items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_the_limit_on_values_holds_in_every_encoding(encoding):
    # In UTF-16, one byte of "•" is that of a quotation mark.
    def saved(*values):
        return json.dumps(['•"', *values], ensure_ascii=False).encode(encoding)

    assert len(read_json(saved("," * 100), most_values=20)) == 2
    with pytest.raises(Refusal) as refused:
        read_json(saved(*range(20)), most_values=20)
    assert refused.value.code == "too-large"


@pytest.mark.parametrize(
    ("bad", "code", "named"),
    [
        ({"kind": "teleport", "seat": 0}, "unknown-kind", "“teleport”"),
        ({"seat": 0}, "missing-field", "“kind”"),
        (entry("points", 0, vp=1, colour="red"), "unknown-field", "“colour”"),
        (entry("points", 0, pv=1), "unknown-field", "“pv”"),
        (entry("points", 0), "missing-field", "“vp”"),
        (entry("points", 0, vp="3"), "wrong-value", "“3”"),
        (entry("points", 0, vp=True), "wrong-value", "“true”"),
        (entry("points", -1, vp=1), "wrong-value", "“seat”"),
        (entry("points", 2, vp=1), "unknown-seat", 2),
        (entry("points", 0, vp=1, note="x" * 501), "wrong-value", "500"),
        *((entry("finish", id=id), "wrong-value", 64) for id in ("x" * 65, "a\nb", 7)),
        *((entry("finish", at=at), "wrong-value", 64) for at in (True, 10**400, float("inf"), "\ud800", [])),
        *((entry("finish", by=by), "wrong-value", 64) for by in (True, 1.5, 10**15, "x" * 65)),
        (entry("points", 0, vp=1, id="first"), "repeated-id", "“first”"),
        ("mine", "not-an-entry", "“mine”"),
    ],
)
def test_a_bad_entry_is_refused_by_name_and_place(bad, code, named):
    with pytest.raises(Refusal) as refused:
        replay_of(gaia(entry("points", 0, vp=1, id="first"), bad))
    assert (refused.value.entry, refused.value.code) == (1, code)
    assert named in values_of(refused.value).values()


@pytest.mark.parametrize(
    ("record", "code", "named"),
    [
        ([], "not-a-record", None),
        ({"plays": []}, "not-a-record", None),
        ({"format": 2, "game": "gaia", "entries": []}, "not-a-record", "“setup”"),
        (gaia() | {"format": 2, "game": "chess"}, "unknown-format", "“2”"),
        *((gaia() | {"format": number}, "wrong-value", "“format”") for number in ("1", 1.0, True, None)),
        (gaia() | {"game": "chess"}, "unknown-game", "“chess”"),
        (gaia() | {"game": [1]}, "unknown-game", "“[1]”"),
        (gaia() | {"entries": {}}, "wrong-value", "“entries”"),
        (gaia() | {"setup": None}, "wrong-value", "“null”"),
        (gaia() | {"setup": {"x": 1}}, "unknown-field", "“x”"),
    ],
)
def test_a_bad_record_blames_no_entry(record, code, named):
    with pytest.raises(Refusal) as refused:
        read_record(record, GAMES)
    assert (refused.value.entry, refused.value.code) == (None, code)
    assert named is None or named in plain_strings(refused.value)


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (gaia(entry("dance", 0)), "unknown-kind"),
        (gaia(entry("points", 0)), "missing-field"),
        (gaia(entry("points", 7, vp=1)), "unknown-seat"),
        (gaia(entry("points", 0, vp=1, id="")), "wrong-value"),
        (gaia(entry("finish"), entry("count")), "game-ended"),
        (gaia(entry("tally", 0, counts={"gold": 1})), "unknown-id"),
        (gaia(colour="red"), "unknown-field"),
        (truckin(routes=[]), "galaxy-not-connected"),
        (truckin(entry("move", 0, route=0)), "wrong-stage"),
    ],
)
def test_a_refused_record_keeps_the_code_of_its_cause(record, code):
    with pytest.raises(Refusal) as refused:
        replay_of(record)
    assert refused.value.code == code


def test_unknown_keys_at_the_top_are_ignored():
    assert scored(gaia() | {"comment": "ours"}) == scored(gaia())


def test_only_points_and_tallies_follow_the_finish():
    late = [entry("finish"), entry("points", 0, vp=2), entry("tally", 1, counts={"vp": 30})]
    assert [player["vp"] for player in scored(gaia(*late))["players"]] == [12, 30]
    with pytest.raises(Refusal) as refused:
        replay_of(gaia(*late, entry("round", number=1)))
    assert refused.value.code == "game-ended"


def test_ties_share_the_better_place():
    assert Contest().places([7, 9, 9, 3]) == [3, 1, 1, 4]


@pytest.mark.parametrize("record", [whole_game("gaia"), whole_game("truckin")], ids=["gaia", "truckin"])
def test_a_written_record_holds_what_was_read(record):
    labelled = [
        sent | {"id": f"e{n}", "at": "2026-01-01T10:00:00Z", "by": 0} for n, sent in enumerate(record["entries"])
    ]
    record = {"format": 1, "game": record["game"], "setup": record["setup"], "entries": labelled}
    assert write_record(replay_of(record), record["setup"]) == record


@pytest.mark.parametrize("record", [whole_game("gaia"), whole_game("truckin")], ids=["gaia", "truckin"])
def test_every_breakdown_adds_up_to_the_totals(record):
    sheet = score_sheet(replay_of(record))
    totals = [standing.score for standing in sheet.standings]
    for rows in (sheet.parts, sheet.by_source):
        assert [sum(column) for column in zip(*(row.values for row in rows), strict=True)] == totals
    assert sheet.by_round[-1].values == totals


def test_the_same_words_keep_the_ids_that_each_game_gives_them():
    def said(name, warns):
        def rule(state, sent, out):
            out.score(0, 1, Term(name, "Bonus"), "")
            if warns:
                out.warn("Odd.", name)

        game = replace(GAMES["truckin"], id=name, rules={Points: rule})
        outcome = read_record(truckin(entry("points", 0, vp=1)) | {"game": name}, {name: game}).replay.steps[0].outcome
        return {words.id for words in (outcome.lines[0].source, *outcome.warnings)}

    assert [said(name, warns) for warns in (False, True) for name in "ab"] == [{"a"}, {"b"}] * 2
