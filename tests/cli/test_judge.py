import json
import os
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.rules.games import GAMES
from tests.present.samples import deal

A = "feuer-kobold feuer-fuchs feuer-maus"
B = "luft-gnom luft-fuchs luft-made"
C = "feuer-schlange luft-schlange erde-schlange"
LINE = f"{A} | {B} | {C}"
ANSWER = '{"kinds": ["flush", "flush", "army"], "losers": [1, 2]}\n'


def judge(*arguments, given=None):
    return CliRunner().invoke(main, ["judge", *arguments], input=given)


def test_it_explains_in_words():
    assert judge(A, B, C).output == (
        "Seat 1  flush  Fire Goblin, Fire Fox, Fire Mouse\n"
        "Seat 2  flush  Air Gnome, Air Fox, Air Maggot\n"
        "Seat 3  army   Fire Snake, Earth Snake, Air Snake\n"
        "\n"
        "Seats 1 and 2 pay.\n"
        "Seats 1 and 2 have a flush.\n"
        "Gnome beats Goblin, Mouse beats Maggot: 1:1, both pay.\n"
    )


def test_it_explains_in_german():
    output = judge("--language", "DE", A, B, C).output
    assert "Gnom schlägt Kobold, Maus frisst Made: 1:1, beide zahlen." in output


@pytest.mark.parametrize("hands", [(A, B, C), (LINE,), ("Fire Goblin, FIRE-FOX,feuer-mouse", B, C)])
def test_json(hands):
    assert judge("--json", *hands).output == ANSWER


def test_nobody_loses_if_everyone_has_schnapp():
    hands = "erde-element erde-fee erde-gnom", "luft-element luft-fee luft-pulp"
    assert judge("--json", *hands).output == '{"kinds": ["schnapp", "schnapp"], "losers": []}\n'


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ((A,), "a showdown has 2 to 8 hands, not 1"),
        ((A,) * 9, "a showdown has 2 to 8 hands, not 9"),
        (f"{A} {B}".split(), "put each hand in quotes"),
        ((A, "luft-gnom luft-fuchs"), "hand 2: a hand has 3 cards, not 2"),
        ((A, ""), "hand 2: a hand has 3 cards, not 0"),
        ((A, "luft-fee luft-gnom air-fairy"), "hand 2: luft-fee is in it twice"),
        ((A, B, "erde-fee erde-gnom fire-fox"), "hand 3: feuer-fuchs is in hand 1 too"),
        ((A, B + "e"), "hand 2: 'luft-madee' is not a card; did you mean luft-made?"),
    ],
)
def test_a_mistake_gets_one_message(hands, message):
    result = judge(*hands)
    assert result.exit_code == 2
    assert message in result.output and result.output.count("\n") == 1


def test_one_answer_for_each_line():
    random = Random(2)
    deals = [deal(random, random.randint(2, 8)) for _ in range(500)]
    given = "\n".join("|".join(" ".join(map(str, h)) for h in held.values()) for held in deals)
    answers = judge("--json", "-", given=given).output.splitlines()
    assert [tuple(json.loads(line)["losers"]) for line in answers] == list(
        map(GAMES["schnapp"].losers, deals)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_as_people_save_them(encoding, end):
    given = end.join(["# Schöne Blätter", LINE.upper(), "", " ;; ", f'"{LINE}"  # again'])
    assert judge("--json", "-", given=given.encode(encoding)).output == ANSWER * 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(b"\xff\x00 | x", "is not a card"), (b"x" * 10**6, "limit of 4,096"), (b"|", "not 0")],
    ids=["binary", "endless", "empty hands"],
)
def test_a_bad_line_is_named_after_the_answers_before_it(bad, cause):
    result = judge("--json", "-", given=f"{LINE}\n\n".encode() + bad + f"\n{LINE}".encode())
    assert result.exit_code == 2
    answer, error = result.output.splitlines(keepends=True)
    assert answer == ANSWER and "standard input, line 3: " in error and cause in error


def test_another_program_can_wait_for_each_answer():
    command = [sys.executable, "-m", "schnapp_table", "judge", "--json", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        for _ in range(2):
            print(LINE, file=process.stdin, flush=True)
            assert process.stdout.readline() == ANSWER
    assert process.returncode == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's /dev/full")
def test_output_to_a_full_disk_gets_one_message():
    command = [sys.executable, "-E", "-m", "schnapp_table", "judge", A, B]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: the output: the disk is full\n")


def test_it_judges_schwimmen_in_points():
    hands = (
        "Queen of Spades, 10 of Spades, Karo 7",
        "ROT-Daus herz-könig hearts-10",
        "pik-8 karo-8 kreuz-8",
    )
    assert judge("--game", "schwimmen", "--json", *hands).output == (
        '{"kinds": ["points", "schnauz", "three-of-a-kind"], '
        '"points": [20, 31, 30.5], "losers": [1]}\n'
    )
    german = judge("--game", "schwimmen", "--language", "de", "--suits", "german", *hands).output
    assert "30,5 Punkte  Eichel-8, Grün-8, Schellen-8" in german and "zahlt mit 20." in german


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "schwimmen"], "hand 1: 'feuer-kobold' is a card of Schnapp"),
        (["--ties", "by-suit"], "--ties is no house rule of Schnapp"),
    ],
)
def test_what_belongs_to_the_other_game_is_refused(options, cause):
    result = judge(*options, A, B)
    assert result.exit_code == 2 and cause in result.output


@pytest.mark.parametrize("ace", ["GRÜN-DAUS", "gruen daus", "Grün Aß", "Ace of Leaves"])
def test_a_skat_card_as_people_write_it(ace):
    hands = f"pik 10 {ace} pik-unter", "schellen-ober eichel-könig diamonds-jack"
    assert json.loads(judge("--game", "Schwimmen", "--json", *hands).output)["points"] == [31, 20]


def test_it_takes_the_house_rule_for_pairs():
    hands = "feuer-fuchs feuer-habicht luft-made", "wasser-schlange wasser-maus erde-pulp"
    assert json.loads(judge("--json", "--pairs", "two-cards", *hands).output)["losers"] == [2]
