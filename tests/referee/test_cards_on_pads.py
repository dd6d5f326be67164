"""Cards on a pad that are not that seat's hand: the stock, an old pile, or the last hand."""

import pytest

from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from tests.referee.table import NO_PAD_AT_1, asking, knocked, playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


def finish(table):
    table.press(*table.game.lap)
    table.wait(4)


@pytest.mark.parametrize("face_up", [True, False])
@pytest.mark.parametrize("together", [True, False])
def test_three_strangers_that_leave_the_pad_again_only_make_the_seat_unsure(face_up, together):
    table = playing(face_up=face_up)
    table.put(g.STOCK, 3, then=2) if together else table.show(3, g.STOCK)
    table.lift(g.STOCK)
    finish(table)
    assert (table.losers, table.public.called) == (None, (3,))
    table.show(3, g.THREE)
    assert table.public.verdict.hands[3] == hand(g.THREE)


def test_they_are_the_hand_when_they_are_shown_again():
    table = playing()
    table.show(3, f"{g.STOCK} {g.STOCK}")
    assert table.game.sure_hands[3] == hand(g.STOCK)


def test_or_when_they_still_lie_there_at_the_end():
    table = playing()
    table.put(g.STOCK, 3, then=2)
    assert table.unsure == [3]
    finish(table)
    assert table.public.verdict.hands[3] == hand(g.STOCK)


def test_after_a_knock_they_are_a_hand_laid_open():
    table = knocked()
    table.show(1, g.STOCK)
    assert table.game.sure_hands[1] == hand(g.STOCK)


def test_a_schnapp_among_them_ends_the_round():
    table = playing(g.ONE, g.THREE, pile=g.STOCK)
    table.put(g.SCHNAPP, 1, then=5)
    assert table.losers == (2,)


def test_the_old_pile_is_no_hand_however_long_it_lies_there():
    table = playing()
    table.swap(g.STOCK, g.PILE)
    table.put(g.PILE, 3, then=2)
    finish(table)
    assert (table.public.called, table.hint) == ((3,), Hint(Ask.STRAY_CARD, seat=3))
    table.lift(g.PILE)
    table.put(g.THREE, 3)
    assert table.public.verdict.hands[3] == hand(g.THREE)


def test_cards_that_lay_on_a_pad_before_the_pile_left_are_no_next_deal():
    table = playing()
    table.put(f"{g.STOCK} erde-fee", 3, then=2)
    table.swap(g.ONE, g.PILE)
    assert table.moves == "swap 1"


def test_nor_is_a_new_pile_that_rests_on_a_pad_on_its_way():
    table = playing()
    table.lift(g.PILE)
    table.put(g.STOCK, 3)
    table.lay(g.STOCK)
    assert table.told(e.PileReplaced) and not table.told(e.RoundVoid)


def test_the_only_seat_that_has_to_show_may_have_laid_its_hand_open_already():
    table = knocked("", g.TWO, readers=NO_PAD_AT_1)
    table.lay(g.ONE, then=0)
    table.lay(g.TWO, then=8)
    assert table.losers == (1,)


@pytest.mark.parametrize(
    ("more", "hint"), [("", None), ("erde-fee", Hint(Ask.CROWDED, part="seat2"))]
)
def test_a_reader_that_can_hear_no_more_cards_is_named(more, hint):
    table = asking("", g.TWO)
    table.put(f"{g.TWO} luft-made luft-fee {more}", 2, then=4)
    assert table.hint == hint
