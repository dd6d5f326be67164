from dataclasses import replace

import pytest

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.state import PlainScreen
from schnapp_table.datatypes.troubles import Problem, Trouble
from tests.scenarios.kitchen import HANDS, PILE, in_order


def test_noise_in_one_poll_in_ten_makes_no_move_and_no_hint(kitchen):
    table = kitchen(fast=False)
    table.noise(0.1)
    table.deal().wait(20)
    table.swap("feuer-made", "luft-fuchs", then=10)
    assert [told["seat"] for told in table.told("turn")] == [1, 2]
    assert not table.told("hint")


def test_a_reader_that_stays_away_is_named_and_is_not_an_empty_slot(table):
    table.fail("centre2")
    table.wait(10)
    assert (
        table.hint == Trouble(Problem.READER_SILENT, part="centre2")
        and len(table.told("hint")) == 1
    )
    table.mend("centre2")
    assert (table.turn, table.hint) == (1, None)


def test_play_goes_on_without_a_pad_the_oled_and_the_buzzer(kitchen):
    table = kitchen(fast=False).deal()
    for part in ("seat2", "display", "buzzer"):
        table.fail(part)
    table.swap("feuer-made", "luft-fuchs")
    table.knock_and_push()
    assert table.verdict and not table.table.picture().getbbox()
    table.mend("display")
    assert table.table.picture().getbbox()


def test_a_card_that_keeps_dropping_out_gets_one_hint_and_puts_no_hand_in_doubt(table):
    def drop_out():
        table.lift("erde-pulp", then=2.5)
        table.put("erde-pulp", "centre3", then=1.5)

    for _ in range(12):
        drop_out()
    assert len(table.told("hint")) == 1
    table.lift("erde-pulp")
    table.press(1, then=1.5)
    table.put("erde-pulp", "centre3", then=1)
    assert (table.moves, table.unsure) == (["knock 1"], [])


def test_a_weak_card_does_not_keep_the_table_awake(kitchen):
    config = standard_build(4)
    table = kitchen(config=replace(config, times=replace(config.times, sleep=20))).deal()
    for _ in range(5):
        table.lift("erde-pulp", then=2.5)
        table.put("erde-pulp", "centre3", then=2.5)
    assert table.screen is PlainScreen.ASLEEP


def test_a_power_cut_in_the_lobby_the_deal_or_the_last_lap_loses_nothing(kitchen):
    table = kitchen()

    def blackout():
        before = table.stage, table.stakes, table.turn
        table.power(False)
        table.power(True)
        assert (table.stage, table.stakes, table.turn) == before

    table.press(4)
    blackout()
    table.press(4)
    table.start().show(1, HANDS[1])
    blackout()
    table.show(2, HANDS[2])
    table.show(3, HANDS[3])
    table.lay(PILE)
    table.press(3)
    table.press(1)
    blackout()
    table.knock_and_push()
    table.show_when_called(HANDS)
    blackout()
    assert len(table.told("verdict")) == 1


@pytest.mark.parametrize("delay", [round(0.1 + n * 0.008, 3) for n in range(6)])
def test_a_verdict_is_told_once_wherever_the_cut_falls(kitchen, delay):
    table = kitchen(fast=True).deal({1: HANDS[1], 2: HANDS[2]})
    table.press(1)
    table.cut_power_in(delay + 0.03)
    table.press(2)
    table.power(True)
    table.knock_and_push()
    table.show_when_called(HANDS)
    assert len(table.told("verdict")) == 1 and table.stakes == {1: 1, 2: 2}


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
def test_no_verdict_on_what_a_reader_knew_before_it_failed(kitchen, fast):
    table = kitchen(fast=fast).deal()
    table.press(1)
    table.press(2)
    table.fail("centre1")
    table.lift("luft-fuchs")
    table.press(3)
    table.mend("centre1")
    table.put("luft-maus", "centre1", then=4)
    assert not table.verdict and 3 in table.called


def test_a_phone_lies_in_the_centre_and_is_not_stored(kitchen, tmp_path):
    table = kitchen().deal()
    table.put("tag:04C0FFEE123456", "centre2", then=5)
    table.swap("feuer-made", "luft-fuchs")
    table.knock_and_push()
    assert table.verdict and not table.told("hint")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("state0/*") if path.is_file())
    assert stored and b"\xc0\xff\xee" not in stored and b"c0ffee" not in stored.lower()


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
def test_cards_gathered_the_moment_the_last_button_comes_up_are_still_scored(kitchen, fast):
    table = kitchen(fast=fast).deal()
    table.press(1)
    table.press(2)
    table.press(3, then=0.001)
    table.gather()
    table.wait(3.5)  # it could be a swap of three
    assert table.verdict["reason"] == "knock"


def test_the_verdict_is_spoken_with_the_loser_first_and_the_next_dealer_last(table):
    table.knock_and_push()
    table.wait(20)
    ended = table.verdict["t"]
    spoken = " ".join(told["text"] for told in table.told("say") if told["t"] >= ended)
    assert table.verdict["losers"] == [1] and spoken.startswith("Seat 1")
    assert spoken.endswith("Seat 1 deals.")


def test_a_seat_behind_a_hub_that_is_gone_is_passed_over_and_another_presses_for_it(kitchen):
    hands = {1: HANDS[1], 2: HANDS[2], 5: HANDS[3]}
    table = kitchen(config=standard_build(6)).join((2, 5, 1))
    table.fail("hub1")
    table.lay(PILE)
    for seat in (1, 2, 1, 1):
        table.press(seat, then=1)
    assert table.moves == ["knock 2", "(push 5)", "push 1"]
    table.lay_open({1: hands[1], 2: hands[2]})
    assert table.called == [5]
    table.claim(2, hands[5], "seat3")
    assert table.scored == in_order(hands)
