"""What cards on the pads tell about the hands during play."""

import pytest

from schnapp_table.rules import log
from schnapp_table.table.hints import Ask, Hint
from tests.referee.table import Table, playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


@pytest.mark.parametrize(("card", "unsure"), [("erde-made", [1, 2]), ("luft-made", [1])])
def test_a_strange_card_on_a_pad_makes_seats_unsure_after_three_seconds(card, unsure):
    table = playing()
    table.put(card, 1, then=2.7)
    assert table.unsure == []
    table.wait(0.2)
    assert (table.unsure, table.hint) == (unsure, Hint(Ask.STRAY_CARD, seat=1))
    table.lift(card)
    assert table.hint is None


@pytest.mark.parametrize(("card", "seat"), [("feuer-made", 1), ("feuer-made", 4), (FOX, 1)])
def test_its_own_card_a_card_of_the_pile_or_one_at_a_free_seat_does_not(card, seat):
    table = playing()
    table.put(card, seat, then=5)
    assert table.unsure == []


def test_a_seat_that_was_doubted_shows_afresh():
    table = playing()
    table.show(1, "feuer-made feuer-maus")
    table.put("luft-wiesel", 2, then=3)
    table.lift("luft-wiesel")
    table.show(1, "luft-wiesel")
    assert table.unsure == [1, 2]
    table.wait(19)
    table.show(1, "feuer-made feuer-maus")
    assert table.unsure == [2] and table.game.shown == {1}


def unsure_one(*moves, pile=g.PILE):
    table = Table([*g.deal_of(), *moves, log.Doubt((1,))], pile)
    table.wait(2)
    return table


def test_a_half_shown_hand_outlasts_a_power_cut():
    table = unsure_one()
    table.show(1, "feuer-made feuer-maus")
    assert table.changes.count(log.Showing(1, hand("feuer-made feuer-maus"))) == 1
    table.restart()
    table.show(1, "luft-wiesel")
    assert table.unsure == []


def test_it_does_not_outlast_that_seats_swap():
    table = unsure_one()
    table.show(1, "feuer-made feuer-maus")
    table.swap("feuer-made", FOX)
    table.show(1, FOX)
    assert table.unsure == [1]
    table.swap("erde-made", PULP)
    table.show(1, "feuer-maus luft-wiesel")
    assert table.unsure == []


SWAPPED = f"feuer-made {ELEMENT} {PULP}"
NEW_PILE = *g.ALL_PUSH, log.NewPile(hand(g.STOCK))


@pytest.mark.parametrize(
    ("moves", "pile", "shown", "is_believed"),
    [
        ((g.SWAP_1,), SWAPPED, f"{FOX} erde-fee erde-gnom", True),
        ((g.SWAP_1,), SWAPPED, g.FOUR, False),
        ((g.SWAP_1, log.Doubt((), lapse=True)), SWAPPED, g.FOUR, True),
        ((g.SWAP_1, g.exchange(1, FOX, "feuer-made")), g.PILE, g.ONE, True),
        ((log.Doubt((1,)), g.swap(1, "feuer-made", FOX, guessed=True)), SWAPPED, g.FOUR, True),
        ((log.Push(1), g.SWAP_2), f"{FOX} {ELEMENT} erde-made", g.FOUR, True),
        (NEW_PILE, g.STOCK, g.FOUR, True),
        (NEW_PILE, g.STOCK, f"{FOX} erde-fee erde-gnom", False),
        ((*NEW_PILE, *g.ALL_PUSH, log.NewPile(hand(g.FOUR))), g.FOUR, g.PILE, False),
        ((*NEW_PILE, *g.ALL_PUSH, log.NewPile(hand(g.FOUR))), g.FOUR, g.STOCK, False),
        (
            (g.SWAP_1, *g.ALL_PUSH[1:], log.Push(1), NEW_PILE[-1]),
            *(g.STOCK, f"{FOX} erde-fee erde-gnom", True),
        ),
    ],
)
def test_a_hand_has_what_its_seat_took_and_nothing_from_under_the_stock(
    moves, pile, shown, is_believed
):
    table = unsure_one(*moves, pile=pile)
    table.show(1, shown)
    assert table.unsure == ([] if is_believed else [1])


@pytest.mark.parametrize(("first", "unsure"), [(FOX, []), ("erde-fee", [1])])
def test_a_sure_seat_that_shows_three_other_cards_has_them_or_is_doubted(first, unsure):
    table = playing()
    table.swap("feuer-made", FOX)
    table.show(1, f"{first} luft-made luft-fee", 1.5)
    assert table.unsure == unsure
    assert (hand("luft-made") <= table.game.hands[1]) == (not unsure)


def test_but_not_with_more_than_five_seconds_between_them():
    table = playing()
    table.hold(1)
    for card in g.STOCK.split():
        table.show(1, card, 1.5)
        table.wait(5)
    assert table.game.sure_hands[1] == hand(g.ONE)
