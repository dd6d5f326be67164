"""Cards on a pad that are not that seat's hand: the stock, an old pile, or the last hand."""

import pytest

from schnapp_table.table import events as e
from schnapp_table.table.commands import ScoreNow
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


@pytest.mark.parametrize("again", [g.STOCK, g.FOUR])
def test_more_strangers_are_the_hand_only_once_the_seat_has_been_called(again):
    table = playing()
    table.show(3, f"{g.STOCK} {again}")
    assert table.unsure == [3]
    finish(table)
    table.show(3, again)
    assert table.public.verdict.hands[3] == hand(again)


def test_the_seats_own_hand_makes_it_sure_again():
    table = playing()
    table.show(3, f"{g.STOCK} {g.THREE}")
    assert table.game.sure_hands[3] == hand(g.THREE)


def test_or_when_they_still_lie_there_at_the_end():
    table = playing()
    table.put(g.STOCK, 3, then=2)
    assert table.unsure == [3]
    finish(table)
    assert table.public.verdict.hands[3] == hand(g.STOCK)


def test_a_knock_makes_no_hand_of_them():
    table = knocked()
    table.show(1, g.STOCK)
    assert table.unsure == [1]


def test_a_schnapp_among_them_ends_the_round():
    table = playing(g.ONE, g.THREE, pile=g.STOCK)
    table.put(g.SCHNAPP, 1, then=5)
    assert table.losers == (2,)


def with_the_old_pile_on_pad_3(third=g.THREE):
    table = playing(g.ONE, g.TWO, third)
    table.hold(1, 2, 3)
    table.swap(g.STOCK, g.PILE)
    table.put(g.PILE, 3, then=2)
    finish(table)
    return table


@pytest.mark.parametrize("third", [g.THREE, ""])
@pytest.mark.parametrize("left_lying", ["", FOX])
def test_the_old_pile_is_no_hand_however_long_it_lies_there(third, left_lying):
    table = with_the_old_pile_on_pad_3(third)
    assert (table.public.called, table.hint) == ((3,), Hint(Ask.STRAY_CARD, seat=3))
    table.lift(g.PILE.removeprefix(left_lying))
    for card in g.THREE.split():
        assert table.losers is None
        table.put(card, 3)
    table.lift(FOX, then=4)
    assert table.public.verdict.hands[3] == hand(g.THREE)


@pytest.mark.parametrize("power_cut", [False, True])
def test_nor_when_it_is_heard_anew(power_cut):
    table = with_the_old_pile_on_pad_3()
    table.restart() if power_cut else table.put(g.PILE, 3)
    table.wait(4)
    assert (table.losers, table.hint) == (None, Hint(Ask.STRAY_CARD, seat=3))


def test_unless_the_called_seat_shows_it_twice():
    table = with_the_old_pile_on_pad_3()
    for _ in range(2):
        assert table.losers is None
        table.lift(g.PILE, then=1)
        table.put(g.PILE, 3, then=4)
    assert table.public.verdict.hands[3] == hand(g.PILE)


def test_or_people_ask_for_the_score():
    table = with_the_old_pile_on_pad_3()
    assert table.sends(ScoreNow())
    for seat, cards in enumerate((g.ONE, g.TWO, g.PILE), 1):
        table.show(seat, cards)
    assert table.public.verdict.hands[3] == hand(g.PILE)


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


def test_a_seat_without_a_pad_has_not_shown_what_lay_on_a_reader_before_the_call():
    table = knocked("", g.TWO, readers=NO_PAD_AT_1)
    table.show(4, g.STOCK)
    table.press(2, then=5)
    assert (table.losers, table.public.called) == (None, (1,))


@pytest.mark.parametrize(
    ("more", "hint"), [("", None), ("erde-fee", Hint(Ask.CROWDED, part="seat2"))]
)
def test_a_reader_that_can_hear_no_more_cards_is_named(more, hint):
    table = asking("", g.TWO)
    table.put(f"{g.TWO} luft-made luft-fee {more}", 2, then=4)
    assert table.hint == hint
