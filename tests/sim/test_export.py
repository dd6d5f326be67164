"""`history --script` on rounds that were really played, replayed as a bug report would be."""

from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.rules import log
from schnapp_table.sim.scripts.export import export_script
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store.history import latest_games, opened
from schnapp_table.store.recorder import Recording
from schnapp_table.store.secrets import public_recording
from schnapp_table.store.store import Store
from tests.store.logs import (
    FLUSH,
    NOTHING,
    PILE,
    START,
    agreed,
    cards,
    deal,
    judged,
    lost_round,
    settled,
    showdown,
)

GAMES = Path(__file__).parents[1] / "scenarios/games"
EXAMPLE = (GAMES / "example.txt").read_text()
RECORDED = "# As the readers and buttons recorded it."
HANDS_ONLY = "# Only the final hands"
SCHNAPP = cards("erde-element erde-kobold erde-gnom")
ELEMENTS = cards("feuer-element erde-element luft-element")


def verdicts(script, fast=True, state=None):
    events = play(parse(script, "script"), fast=fast, state=state)
    return [(e["reason"], e["hands"], e["losers"]) for e in events if e["event"] == "verdict"]


def script_of(state, *words):
    result = CliRunner().invoke(main, ["history", "--script", "--state", str(state), *words])
    assert result.exit_code == 0, result.output
    return result.output


def logged(state, *steps, notes=()):
    with closing(Store(state)) as store:
        store.write([NewDeck(tagged_deck(0)), *settled(*steps), *notes])
    return script_of(state)


def names(*hands):
    return {str(seat): sorted(map(str, hand)) for seat, hand in enumerate(hands, 1)}


@pytest.mark.parametrize("game", ["bad-hardware", "eight-seats", "restless-players"])
def test_every_round_replays_from_its_recording(tmp_path, game):
    for number, verdict in enumerate(
        verdicts((GAMES / f"{game}.txt").read_text(), state=tmp_path), 1
    ):
        script = script_of(tmp_path, "--round", str(number))
        assert verdicts(script)[-1] == verdict
        # A card that came into the centre unseen may lie face down, and is kept out of a script.
        assert RECORDED in script or (game, number) == ("bad-hardware", 3)


def test_recorded_and_replayed_through_the_chips(tmp_path):
    given = verdicts(EXAMPLE, fast=False, state=tmp_path)
    assert RECORDED in (script := script_of(tmp_path))
    assert verdicts(script, fast=False) == given != []


def test_a_phone_is_replayed_without_its_uid_being_kept(tmp_path):
    phone = "19.0 put tag:04c0ffeec0ffee seat2\n19.0 lift wasser-made"
    verdicts(EXAMPLE.replace("19.0 lift wasser-made", phone), state=tmp_path)
    assert "put tag:f0000002 seat2" in script_of(tmp_path)
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"c0ffee" not in kept.lower() and b"\xc0\xff\xee" not in kept


def test_last_rounds_cards_on_the_pads_are_not_dealt_again(tmp_path):
    second = ["30 lift wasser-made", "30 lift erde-fee", "30 lift wasser-wiesel"]
    second += ["30 put feuer-maus seat1", "33 down 1", "33.1 up 1"]
    hands = {1: "erde-made erde-maus erde-pulp", 2: "wasser-fee wasser-gnom wasser-element"}
    hands[3] = "luft-fee luft-maus feuer-made"
    for seat, hand in hands.items():
        second += [f"{33 + seat} put {card} seat{seat}" for card in hand.split()]
    second += [f"38 put {card} centre{slot}" for slot, card in enumerate(sorted(PILE)[:2], 1)]
    second += ["38 put feuer-fee centre3", "43 down 1", "43.1 up 1"]
    given = verdicts(EXAMPLE + "\n".join(second), state=tmp_path)
    script = script_of(tmp_path)
    assert RECORDED in script and "feuer-kobold" not in script
    assert verdicts(script) == given[1:] != []


def test_a_verdict_undone_in_the_menu_is_part_of_the_story(tmp_path):
    undo = "30 down 2\n33.5 up 2\n34 down 2\n34.1 up 2\n35 down 2\n36 up 2\n"
    swap = "38 lift feuer-kobold\n38 lift erde-fee\n38.5 put feuer-kobold centre2\n"
    given = verdicts(EXAMPLE + undo + swap, state=tmp_path)
    assert [losers for _, _, losers in given] == [[1, 2], [1]]
    assert RECORDED in (script := script_of(tmp_path))
    assert verdicts(script) == given


def test_house_rules_go_into_the_header(tmp_path):
    rules = "seats 4\nstakes 5\nante 0\nfirst-lap-knock yes\n"
    verdicts(EXAMPLE.replace("seats 4\n", rules), state=tmp_path)
    assert "stakes 5\nante 0\n" in script_of(tmp_path)


def test_where_everybody_swims_nobody_loses(tmp_path):
    level = {1: FLUSH, 2: cards("luft-kobold luft-fuchs luft-maus")}
    rounds = [(*deal(), log.Knock(n), log.Push(3 - n), *showdown(level)) for n in (1, 2, 1)]
    script = logged(tmp_path, *START, *rounds[0], *rounds[1], *rounds[2])
    assert verdicts(script) == [("knock", names(*level.values()), [])]


@pytest.mark.parametrize(
    ("notes", "why"),
    [
        ([], "is gone"),
        ([Recording("9.000 down 1\n")], "is gone"),
        ([Recording("0.000 deal\n0.000 logged\nju\xf1k\n1.000 down 1\n")], "does not replay"),
    ],
)
def test_without_a_good_recording_the_hands_are_only_shown(tmp_path, notes, why):
    script = logged(tmp_path, *START, *lost_round()[:-1], notes=notes)
    assert f"{HANDS_ONLY}: the recording {why}" in script
    assert verdicts(script) == [("knock", names(FLUSH, NOTHING), [2])]


@pytest.mark.parametrize(
    ("pile", "verdict", "told"),
    [
        (PILE, judged({1: SCHNAPP, 2: FLUSH}), ("schnapp", names(SCHNAPP, FLUSH), [2])),
        (PILE, judged({2: ELEMENTS}), ("schoepfung", names((), ELEMENTS), [1])),
        (PILE, judged({1: FLUSH, 2: ELEMENTS}), ("schoepfung", names(FLUSH, ELEMENTS), [1])),
        (PILE, judged({2: ELEMENTS}, True), ("dealer-schoepfung", names((), ELEMENTS), [2])),
        (ELEMENTS, judged({}, True), ("dealer-schoepfung", names((), ()), [2])),
        (ELEMENTS, judged({1: FLUSH}, True), ("dealer-schoepfung", names(FLUSH, ()), [2])),
        ((), judged({2: ELEMENTS}, True), ("dealer-schoepfung", names((), ELEMENTS), [2])),
        (PILE, agreed(), ("agreed", names((), ()), [])),
        (PILE, agreed(1, hands={1: FLUSH, 2: NOTHING}), ("agreed", names(FLUSH, NOTHING), [1])),
    ],
)
def test_every_kind_of_verdict_has_a_script(tmp_path, pile, verdict, told):
    assert verdicts(logged(tmp_path, *START, *deal(frozenset(pile)), verdict))[-1] == told


def test_a_command_from_a_phone_is_replayed(tmp_path):
    """Without the undo, the first push would stand and every later move be out of turn."""
    pushed_by_mistake = "16.5 down 1\n17.3 up 1\n17.8 undo\n17.9 leave 4\n19.0 lift wasser-made"
    text = EXAMPLE.replace("19.0 lift wasser-made", pushed_by_mistake).replace("seats 3", "seats 4")
    given = verdicts(text, state=tmp_path)
    script = script_of(tmp_path)
    assert RECORDED in script and " undo\n" in script
    assert " leave " not in script  # it was refused
    assert verdicts(script) == given == verdicts(EXAMPLE)


def until(time):
    rows = EXAMPLE.splitlines(keepends=True)
    return "".join(row for row in rows if not row[0].isdigit() or float(row.split()[0]) < time)


def shown_from(time, place):
    hands = "feuer-fuchs feuer-kobold feuer-maus luft-fuchs luft-gnom luft-made"
    hands += " erde-schlange feuer-schlange luft-schlange"
    lifted = "".join(f"{time - 1} lift {card}\n" for card in hands.split())
    return lifted + "".join(
        f"{time + 2 * n} put {card} {place(n // 3 + 1)}\n{time + 2 * n + 1.8} lift {card}\n"
        for n, card in enumerate(hands.split())
    )


def by_time(lines):
    return "\n".join(sorted(lines.splitlines(), key=lambda line: float(line.split()[0])))


CLAIMS = "".join(f"{15.2 + 6 * n} down {n}\n{15.3 + 6 * n} up {n}\n" for n in (1, 2, 3))
ONE_READER = "seats 3\nreaders one\n1 join 1\n1 join 2\n1 join 3\n2 start 3\n" + "".join(
    f"{4 + 2 * n} down {seat}\n{4.1 + 2 * n} up {seat}\n" for n, seat in enumerate((3, 1, 2, 3))
)
ENDINGS = {
    "played out": EXAMPLE,
    "agreed": until(21) + "22 who-pays 2",
    "overruled": EXAMPLE + "40 who-pays 3",
    "cut short": until(21) + "22 score-now\n" + shown_from(24, lambda seat: f"seat{seat}"),
    "one reader": ONE_READER + by_time(shown_from(16, lambda seat: "centre1") + CLAIMS),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_any_ending_replays_with_its_recording_and_without(tmp_path, ending):
    given = verdicts(ENDINGS[ending], state=tmp_path)[-1]
    with opened(tmp_path) as stored:
        (played,) = next(latest_games(stored)).rounds
        script = export_script(1, played, public_recording(stored, 1, played))
    assert (RECORDED in script, verdicts(script)[-1]) == (ending != "agreed", given)
    tidied = export_script(1, played, recording="")
    assert HANDS_ONLY in tidied and verdicts(tidied)[-1] == given


@pytest.mark.parametrize(
    "then", ["40 who-pays 1", "40 score-now\n" + shown_from(42, "seat{}".format)]
)
def test_the_next_deal_is_not_given_away_when_the_old_pile_was_left_lying(tmp_path, then):
    dealt = {1: "erde-made erde-maus erde-pulp", 2: "wasser-fee wasser-gnom luft-pulp"}
    secret = [(seat, card) for seat, hand in dealt.items() for card in hand.split()]
    lines = [f"{30 + n} put {card} seat{seat}" for n, (seat, card) in enumerate(secret)]
    lines += [f"37 lift {card}" for _, card in secret]
    given = verdicts(until(25) + "\n".join([*lines, then]), state=tmp_path)
    script = script_of(tmp_path)
    assert verdicts(script)[-1:] == given and not [card for _, card in secret if card in script]
