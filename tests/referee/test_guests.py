"""A seat without a pad is a guest: it shows in the centre, or on the pad of a host."""

import pytest

from schnapp_table.rules import log
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import CENTRE
from tests.referee.table import NO_PAD_AT_1, asking
from tests.rules import games as g
from tests.rules.games import hand

FOX = g.PILE.split()[0]


@pytest.mark.parametrize("place", ["centre2", 2, 4])
def test_a_seat_without_a_pad_shows_on_any_reader(place):
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.show(place, "luft-made", 0.1)
    table.show(place, g.ONE, 1.5)
    assert table.public.verdict.hands == {1: hand(g.ONE), 2: hand(g.TWO)}


def test_such_seats_are_called_last_and_one_at_a_time():
    table = asking("", "", "", readers=(*CENTRE, "seat2"))
    for seat, cards in ((2, g.TWO), (1, g.ONE), (3, g.THREE)):
        assert (table.public.called, table.public.on_any_reader) == ((seat,), seat != 2)
        table.put(cards, 2)
    assert table.public.verdict.hands[3] == hand(g.THREE)


def test_other_hands_that_are_laid_open_meanwhile_are_not_taken_for_theirs():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.show("centre1", "feuer-made")
    table.put(g.TWO, 2, then=15)
    table.show("centre1", "feuer-maus luft-wiesel", 0.3)
    table.wait(3)  # after so long a pause, more cards might follow
    assert table.public.verdict.hands[1] == hand(g.ONE)


def test_but_a_card_that_was_read_at_the_wrong_seat_counts_after_three_seconds():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.wait(5)  # until then, the seat before may still be showing
    table.put("feuer-made feuer-maus erde-made", 4, then=2.9)
    assert table.public.called == (1,)
    table.wait(0.2)
    assert table.public.called == (2,)


def test_a_card_that_was_thrown_on_the_one_reader_is_not_taken_for_the_called_seats():
    table = asking("", "", readers=("centre1",), pile=FOX)
    first, *rest = g.ONE.split()
    table.put(first, "centre1")
    table.put("erde-made", "centre1")  # seat 2's, and it stays there
    table.lift(first)
    table.show("centre1", " ".join(rest), seconds=0.9)
    assert table.public.called == (1,)
    table.wait(3)
    assert (table.public.called, table.game.hands[1]) == ((2,), hand(g.ONE))


@pytest.mark.parametrize(("pause", "called"), [(2, (2,)), (4, (1,))])
def test_after_a_long_pause_a_show_on_any_reader_may_not_be_finished(pause, called):
    table = asking("", "", readers=("centre1",), pile=FOX)
    table.show("centre1", "feuer-made")
    table.wait(pause)
    table.show("centre1", "feuer-maus luft-wiesel")
    assert table.public.called == called
    table.wait(3)
    assert table.public.called == (2,)


def test_a_seat_is_called_again_if_the_next_one_keeps_showing_its_cards():
    table = asking("", "", readers=("centre1",), pile=FOX)
    table.show("centre1", g.TWO, seconds=1.2)  # too soon: seat 1 was called
    table.show("centre1", g.TWO, seconds=1.2)
    assert table.public.called == (2,)
    table.show("centre1", g.TWO, seconds=1.2)
    assert table.public.called == (1,)
    table.show("centre1", f"{g.ONE} {g.TWO}", seconds=1.2)
    assert table.public.verdict.hands == {1: hand(g.ONE), 2: hand(g.TWO)}


def test_cards_that_a_seat_has_shown_on_a_neighbours_pad_are_no_new_deal():
    table = asking("", g.TWO, g.THREE, readers=NO_PAD_AT_1)
    table.gather(then=12)
    table.show(2, "feuer-made feuer-maus luft-maus")  # the table took the last for seat 3's
    table.wait(6)
    table.show(2, "feuer-made feuer-maus luft-maus")
    table.wait(3)
    table.press(1)
    assert table.public.called == (3,)
    table.show(3, "erde-habicht erde-schlange luft-wiesel")
    assert table.hint == Hint(Ask.SCORE_THESE)


def test_a_card_shown_on_top_of_two_that_were_thrown_there_does_not_end_the_show():
    table = asking("", "", "", readers=("centre1",), pile=FOX)
    table.put("erde-made", "centre1")
    table.put("luft-maus", "centre1", then=3)
    table.show("centre1", g.ONE, seconds=0.9)
    table.wait(3)
    assert (table.public.called, table.game.hands[1]) == ((2,), hand(g.ONE))


def test_a_guests_hand_with_a_card_of_the_hosts_does_not_become_the_hosts_hand():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.wait(6)
    table.show(2, "erde-made feuer-maus luft-wiesel")  # the table took the first for seat 2's
    table.wait(4)
    assert table.public.called == (2,)
    table.show(2, "feuer-made wasser-fee wasser-gnom")
    assert table.public.verdict.hands[1] == hand("erde-made feuer-maus luft-wiesel")


def test_a_guest_that_has_shown_in_the_hosts_turn_gets_its_hand_back():
    table = asking("", "", readers=NO_PAD_AT_1)
    table.show(2, g.ONE)
    table.show("centre1", f"{g.ONE} {g.ONE}", 0.9)
    assert table.public.called == (2,)
    table.show(2, g.TWO)
    table.show("centre1", g.ONE)
    assert table.public.verdict.hands == {1: hand(g.ONE), 2: hand(g.TWO)}


def test_a_host_may_lay_its_own_hand_down_again_and_again():
    table = asking("", "", readers=NO_PAD_AT_1)
    table.show(2, f"{g.TWO} {g.TWO} {g.TWO}", 0.9)
    assert (table.public.called, table.game.unsure) == ((1,), (1,))
    assert not any(isinstance(entry, log.Doubt) for entry in table.changes)


def test_a_host_that_lays_its_hand_in_the_centre_twice_is_asked_only_once_more():
    table = asking("", "", readers=NO_PAD_AT_1)
    table.show(2, g.TWO)
    table.show("centre1", f"{g.TWO} {g.TWO}", 0.9)
    table.show(2, g.TWO)
    assert table.public.called == (1,)
