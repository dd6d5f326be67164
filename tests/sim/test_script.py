from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schnapp_table.config.model import Config, standard_build
from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.command_lines import WORDS as COMMAND_WORDS
from schnapp_table.errors import InputError
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.log import HouseRules
from schnapp_table.sim.actions import Button, Fault, Lift, Noise, Power, Put, Send
from schnapp_table.sim.scripts.language import Script, line, parse
from schnapp_table.sim.world import StackLimit

KOBOLD = parse_card("feuer-kobold")
EVERY_LINE = [
    ("0.000 put feuer-kobold seat8", Put(KOBOLD, ("seat8",))),
    ("0.000 put tag:04a1b2c3 centre1 centre2", Put(b"\x04\xa1\xb2\xc3", ("centre1", "centre2"))),
    ("1.500 lift feuer-kobold", Lift(KOBOLD)),
    ("2.000 down 5", Button(5, True)),
    ("2.125 up 5", Button(5, False)),
    ("3.000 noise 1e-05", Noise(0.00001)),
    ("4.000 fail hub1", Fault("hub1", True)),
    ("4.000 fail buzzer", Fault("buzzer", True)),
    ("5.000 mend display", Fault("display", False)),
    ("5.000 mend centre3", Fault("centre3", False)),
    ("6.000 power off", Power(False)),
    ("7.000 power on", Power(True)),
    ("8.000 down 6 push", Button(6, True, push=True)),
    ("8.000 up 6 push", Button(6, False, push=True)),
    ("9.000 name 2 Jörg \\# Ⅷ", Send(c.Rename(2, "Jörg # Ⅷ"))),
    ("9.000 name 2", Send(c.Rename(2, ""))),
    ("9.000 correct-name 2 Jürgen", Send(c.CorrectName(2, "Jürgen"))),
    ("9.000 undo", Send(c.Undo())),
    ("9.000 set-turn 3", Send(c.SetTurn(3))),
    ("9.000 score-now", Send(c.ScoreNow())),
    ("9.000 score-again", Send(c.ScoreAgain())),
    ("9.000 who-pays 1 8", Send(c.SayWhoPays((1, 8)))),
    ("9.000 who-pays", Send(c.SayWhoPays(()))),
    ("9.000 set-stakes 2 0", Send(c.SetStakes(2, 0))),
    ("9.000 deal-again", Send(c.DealAgain())),
    ("9.000 join 1", Send(c.Join(1))),
    ("9.000 leave 1", Send(c.Leave(1))),
    ("9.000 sit-out 1", Send(c.SitOut(1))),
    ("9.000 move-seat 1 7", Send(c.MoveSeat(1, 7))),
    ("9.000 start 4", Send(c.Start(4))),
    ("9.000 new-game", Send(c.NewGame())),
    ("9.000 new-evening", Send(c.NewEvening())),
    ("9.000 set first-lap-knock no", Send(c.SetOption("first_lap_knock", False))),
    ("9.000 set hold 0", Send(c.SetOption("hold", 0.0))),
    ("9.000 set stakes 1", Send(c.SetOption("stakes", 1))),
    ("9.000 set voice off", Send(c.SetOption("voice", "off"))),
    ("9.000 enrol-deck", Send(c.EnrolDeck())),
    ("9.000 replace-card feuer-kobold", Send(c.ReplaceCard(KOBOLD))),
    ("9.000 enrol-step-back", Send(c.EnrolStepBack())),
    ("9.000 self-test", Send(c.SelfTest())),
    ("9.000 set-up", Send(c.SetUp())),
    ("9.000 guide-round", Send(c.GuideRound())),
    ("9.000 answer hold", Send(c.Answer(held=True))),
    ("9.000 stop", Send(c.StopMode())),
    ("9.000 pair-phone", Send(c.PairPhone())),
    ("9.000 forget-phones", Send(c.ForgetPhones())),
    ("9.000 offer-backup", Send(c.OfferBackup())),
    ("9.000 shut-down", Send(c.PowerOff())),
]


def test_every_kind_of_line_reads_and_writes_back():
    texts, actions = zip(*EVERY_LINE, strict=True)
    script = parse("\n".join(["seats 8", "push-buttons yes", *texts]), "x")
    assert tuple(action for _, action in script.lines) == actions
    assert tuple(line(*timed) for timed in script.lines) == texts


def test_every_command_has_a_line_and_the_manual_shows_it():
    sent = {type(action.command) for _, action in EVERY_LINE if isinstance(action, Send)}
    assert sent == set(get_args(c.Command))
    manual = (Path(__file__).parents[2] / "docs/scripts.md").read_text("utf-8")
    assert [word for word in COMMAND_WORDS.values() if f"`T {word}" not in manual] == []


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("1 NAME 2 Oma", "Oma"),
        ("1\tname\t2\t McCoy  Jr. \r\n", "McCoy  Jr."),
        ("1 name 2 Oma # she deals #1", "Oma"),
        ("1 name 2 Gast #1 #", "Gast #1"),
        ("1 name 2 C#", "C#"),
        ("1 name 2 #1", "#1"),
        ("1 name 2 # nobody", ""),
        ('1 name 2 <b>"{x}"\\ %s', '<b>"{x}"\\ %s'),
    ],
)
def test_a_name_is_kept_as_it_is_written(written, name):
    assert parse(written, "x").lines == ((1.0, Send(c.Rename(2, name))),)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text("#\\ \n\u2028aÄ", max_size=8) | st.text(max_size=16))
def test_any_name_is_written_as_one_line_that_reads_back(name):
    ((_, sent),) = parse(line(0, Send(c.Rename(1, name))), "x").lines
    assert sent.command.name == " ".join(name.split())


def readers(script):
    return " ".join(reader.name for reader in script.config.readers)


def test_the_header_names_the_places_that_have_a_reader():
    one = parse("Readers ONE\nseats 6\n1 put feuer-kobold seat6", "x")
    assert (readers(one), len(one.config.seats)) == ("centre1", 6)
    assert readers(parse("readers seat2, centre3", "x")) == "centre3 seat2"
    assert readers(parse("seats 2", "x", one.config)) == "centre1"
    assert parse("readers all", "x", one.config).config == standard_build(6)


def test_an_empty_script_is_the_four_seat_table():
    assert parse("# nothing\n\n", "x") == Script(Config(), ())


def test_the_header():
    text = "seats 3\nseed -7\nstack-limit 2\nante 4\nstakes 5\nfirst-lap-knock no"
    config = replace(standard_build(3), rules=HouseRules(5, 4, False))
    assert parse(text, "x") == Script(config, (), seed=-7, stack_limit=StackLimit(2))


@pytest.mark.parametrize(
    ("words", "limit"),
    [("1 silent", StackLimit(1)), ("2\tNearest", StackLimit(2, nearest=True))],
)
def test_both_kinds_of_weak_reader(words, limit):
    assert parse(f"stack-limit {words}", "x").stack_limit == limit
    assert parse(f"stack-limit {limit}", "x").stack_limit == limit


def test_letter_case_english_tabs_comments_and_line_ends_make_no_difference():
    text = "SEATS\t4\r\n\r\n  8.50\u00a0PUT Fire-Goblin  Seat1# dealt\r9 Lift TAG:04:A1:B2:C3"
    assert parse(text, "x") == parse("8.5 put feuer-kobold seat1\n9 lift tag:04a1b2c3", "x")


def test_the_config_holds_where_the_header_is_silent():
    config = replace(standard_build(6), language="de", buzzer=None, rules=HouseRules(5, 0))
    assert parse("1 down 6", "x", config).config == config
    expected = replace(standard_build(2), language="de", buzzer=None, rules=HouseRules(5, 2))
    assert parse("seats 2\nante 2", "x", config).config == expected


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("2 put feuer-kobolt seat1", "did you mean feuer-kobold?"),
        ("2 put feuer-kobold seat5", "no place 'seat5'; it has centre1"),
        ("2 put feuer-kobold", "write `TIME put CARD PLACE [PLACE]`"),
        ("2 put feuer-kobold seat1 seat2 seat3", "write `TIME put CARD PLACE [PLACE]`"),
        ("2 put tag:0102 seat1", "8, 14 or 20 hex digits"),
        ("2 lift tag:0102030g", "8, 14 or 20 hex digits"),
        ("2 putt feuer-kobold seat1", "did you mean put?"),
        ("2 down 0", "no seat '0'; it has 1, 2, 3, 4"),
        ("2 up 1 2", "write `TIME up SEAT [push]`"),
        ("2 up 1 push", "seat 1 has no push button; write `push-buttons yes`"),
        ("2 name", "write `TIME name SEAT TEXT`"),
        ("2 name # nobody", "write `TIME name SEAT TEXT`"),
        ("2 name Oma", "no seat 'Oma'"),
        ("2 name 1 " + "#" * 10_000, "longer than the limit"),
        ("2 undo 1", "write `TIME undo`"),
        ("2 move-seat 1", "write `TIME move-seat SEAT SEAT`"),
        ("2 who-pays 1 5", "no seat '5'"),
        ("2 set-stakes 1 -1", "not a number of stakes"),
        ("2 set langauge de", "did you mean language?"),
        ("2 set sound loud", "write one of yes, no"),
        ("2 set hold long", "not a hold time"),
        ("2 replace-card tag:04a1b2c3", "tag:04a1b2c3"),
        ("name 1 Oma", "the time is missing"),
        ("2 noise 10%", "not a probability; write a number from 0 to 1"),
        ("2 noise 1.1", "not a probability"),
        ("2 noise nan", "not a probability"),
        ("2 fail hub1", "no part 'hub1'"),
        ("2 power down", "`TIME power off`"),
        ("2", "nothing follows the time"),
        ("0.5 down 1", "less than the 1.0 of the line before"),
        ("-3 down 1", "not a time in seconds"),
        ("2,5 down 1", "with a point for decimals"),
        ("1e999 down 1", "from 0 to 604800"),
        ("inf down 1", "not a time in seconds"),
        ("down 1", "the time is missing"),
        ("seed 3", "belongs in the header"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_line_is_named_with_its_cause(wrong, cause):
    with pytest.raises(InputError, match=r"^game\.txt, line 4: ") as refusal:
        parse(f"# a game\n1 down 1\n\n{wrong}\n9 up 1", "game.txt")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("seats 9", "from 2 to 8, not '9'"),
        ("seats", "from 2 to 8"),
        ("seats 4.0", "whole number"),
        ("seat 4", "did you mean seats?"),
        ("seed " + "9" * 5000, "up to 20 digits"),
        ("readers", "takes one, all, or places"),
        ("readers two", "no place 'two'; it has centre1"),
        ("readers centre1 seat5", "no place 'seat5'"),
        ("stack-limit -1", "from 0 to"),
        ("stack-limit", "takes a whole number"),
        ("stack-limit nearest", "whole number from 0 to 999, not 'nearest'"),
        ("stack-limit 2 near", "did you mean nearest?"),
        ("stack-limit 2 weak", "write one of silent, nearest"),
        ("stack-limit 2 silent nearest", "'silent nearest' is not a kind of weak reader"),
        ("stakes 3", "given twice"),
        ("ante 3", "more than the 2 stakes"),
        ("first-lap-knock maybe", "yes, no"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_header_is_named_with_its_cause(wrong, cause):
    with pytest.raises(InputError, match=r"^game\.txt, line 2: ") as refusal:
        parse(f"stakes 2\n{wrong}\n1 down 1", "game.txt")
    assert cause in str(refusal.value)


WORDS = {word for text, _ in EVERY_LINE for word in text.split()} | {"seats", "ante", "seed", "#"}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*sorted(WORDS), "\n"]) | st.text(max_size=5), max_size=8))
def test_any_text_is_a_script_or_gets_one_short_message(words):
    try:
        assert isinstance(parse(" ".join(words), "x"), Script)
    except InputError as error:
        assert str(error).startswith("x, line ")
        assert "\n" not in str(error)


def test_a_script_is_refused_at_its_limit_of_lines_and_comments_do_not_count(monkeypatch):
    monkeypatch.setattr("schnapp_table.sim.scripts.language.MAX_LINES", 3)
    assert len(parse("seats 2\n" + "1 up 1\n  # more\n\n" * 3, "game.txt").lines) == 3
    with pytest.raises(InputError, match=r"line 4: .* limit of 3 lines"):
        parse("1 up 1\n" * 9, "game.txt")


def test_only_a_comment_may_make_a_line_long():
    assert len(parse(f"1 down 1 # {'x' * 20_000}", "game.txt").lines) == 1
    with pytest.raises(InputError, match="line 2: is longer than the limit of 10,000"):
        parse("1 down 1\n2 " + "up " * 5000, "game.txt")
