"""Who took what, between two layouts of the centre?"""

import pytest

from schnapp_table.referee.tracking.lapses import glimpses, is_unambiguous
from schnapp_table.referee.tracking.top_pile import TopPile, top_pile
from schnapp_table.referee.tracking.trades import Trade, trades_between
from schnapp_table.rules import log
from tests.referee.scenes import lay, layout, lies, scene, slots_of
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, passed, swap

PLAY = dealt()
FOX, ELEMENT, PULP = g.PILE.split()
OF_1, ALSO_OF_1, OF_2, OF_3 = "feuer-made", "feuer-maus", "erde-made", "luft-maus"
STOCK = "luft-made"


def trades(*visits, game=PLAY):
    """A card of the pile that has no visit here lies where it lay."""
    untouched = slots_of(g.PILE).items()
    stay = [lies(str(c), slot, 0) for c, slot in untouched if all(v.card != c for v in visits)]
    seen = scene(*stay, *visits)
    return trades_between(game, slots_of(g.PILE), seen.layout, seen.centre_visits(0), rest=0.7)


def trade(seat, gave, took, began, ended, doubted=(), **more):
    return Trade(seat, hand(gave), hand(took), began, ended, frozenset(doubted), **more)


def who(made):
    return [(t.seat, *(" ".join(map(str, sorted(c))) for c in t[1:3]), *t.doubted) for t in made]


def test_whoever_held_the_card_that_came_has_the_card_that_left():
    assert trades() == []
    assert trades(lay(FOX, 1, 0, 5), lies(OF_2, 1, 6)) == [trade(2, OF_2, FOX, 5, 6)]
    assert trades(lay(FOX, 1, 0, 7), lies(STOCK, 1, 6)) == [trade(None, STOCK, FOX, 6, 7)]


def test_a_card_that_was_found_there_came_unseen():
    (made,) = trades(lay(FOX, 1, 0, 5), lies(OF_1, 1, 6)._replace(found=True))
    assert made.unseen
    (made,) = trades(lay(FOX, 1, 0, 5)._replace(found=True), lies(OF_1, 1, 6))
    assert not made.unseen


@pytest.mark.parametrize(
    ("guest", "passers"),
    [
        (lay(OF_1, 1, 6, 6.6), {1}),
        (lay(STOCK, 1, 6, 6.6), {None}),
        (lay(OF_1, 2, 6, 9), set()),  # over a full slot
        (lay(OF_1, 1, 3, 5.1), set()),  # on top of the card, until that left
        (lay(OF_1, 1, 4.8, 5.2), {1}),
    ],
)
def test_a_card_that_lay_briefly_in_the_emptied_slot_is_noted(guest, passers):
    made = trades(lay(FOX, 1, 0, 5), guest, lies(OF_2, 1, 10))
    assert made == [trade(2, OF_2, FOX, 5, 10, passers=passers)]


def test_a_card_that_rested_there_was_a_swap_that_the_next_seat_followed_at_once():
    made = trades(lay(FOX, 1, -9, 0), lay(OF_1, 1, 0, 0.7), lies(OF_2, 1, 2))
    assert made == [trade(1, OF_1, FOX, 0, 0), trade(2, OF_2, OF_1, 0.7, 2)]


def test_such_swaps_keep_their_order_whoever_is_to_move():
    made = trades(lay(FOX, 1, 0, 5), lay(OF_2, 1, 6, 7), lies(OF_1, 1, 8))
    assert who(made) == [(2, OF_2, FOX), (1, OF_1, OF_2)]


def test_both_seats_are_doubted_if_another_slot_was_empty_meanwhile():
    first = lay(FOX, 1, 0, 5), lay(ELEMENT, 2, 0, 5), lay(OF_1, 1, 6, 8)
    made = trades(*first, lies(OF_2, 1, 9), lies(OF_3, 2, 10))
    assert [t.doubted for t in made] == [{1, 2, 3}] * 3


def test_a_third_card_that_lay_only_briefly_leaves_both_in_doubt_and_is_not_named():
    gone = [lay(name, slot, 0, 5) for slot, name in enumerate(g.PILE.split(), 1)]
    two = lies(OF_1, 1, 6), lies(ALSO_OF_1, 2, 6.5)
    first, second = trades(*gone, *two, lay("luft-wiesel", 3, 7, 7.3), lies(OF_2, 3, 8))
    assert (first.gave, first.doubted) == (hand(f"{OF_1} {ALSO_OF_1}"), {1, 2})
    assert who([second]) == [(2, OF_2, PULP, 1, 2)]


def test_a_card_of_no_known_hand_is_the_unsure_seats_that_lays_another():
    visits = lay(FOX, 1, 0, 5), lay(ELEMENT, 2, 0, 5), lies(OF_1, 1, 6), lies(STOCK, 2, 7)
    assert who(trades(*visits)) == [(1, OF_1, FOX), (None, STOCK, ELEMENT)]
    both = f"{OF_1} {STOCK}", f"{ELEMENT} {FOX}"
    assert who(trades(*visits, game=after(PLAY, log.Doubt((1,))))) == [(1, *both)]


def test_two_swaps_at_once_are_told_apart_by_their_slots_and_put_in_turn():
    visits = lay(FOX, 1, 0, 5), lay(ELEMENT, 2, 0, 5), lies(OF_2, 2, 6), lies(OF_1, 1, 7)
    assert trades(*visits) == [trade(1, OF_1, FOX, 5, 7), trade(2, OF_2, ELEMENT, 5, 6)]
    assert [t.seat for t in trades(*visits, game=after(PLAY, log.Push(1)))] == [2, 1]


@pytest.mark.parametrize(
    ("second_takes", "second_lays", "doubted"),
    [(4.6, 7, {1, 2}), (4.8, 7, set()), (4, 4.5, set()), (4, 5, set())],
)
def test_nothing_is_guessed_if_they_may_have_laid_crosswise(second_takes, second_lays, doubted):
    first = lay(FOX, 1, 0, 5), lies(OF_1, 1, 6)
    made = trades(*first, lay(ELEMENT, 2, 0, second_takes), lies(OF_2, 2, second_lays))
    assert [t.doubted for t in made] == [doubted] * 2


@pytest.mark.parametrize(("other", "doubted"), [(OF_2, {1, 2}), (STOCK, {1, 2, 3})])
def test_where_the_slots_do_not_add_up_the_change_is_nobodys(other, doubted):
    moved = lay(PULP, 3, 0, 5), lies(PULP, 1, 5.5)
    visits = lay(FOX, 1, 0, 5), lay(ELEMENT, 2, 0, 5), lies(OF_1, 2, 6), lies(other, 3, 7)
    both = f"{OF_1} {other}", f"{FOX} {ELEMENT}"
    assert trades(*moved, *visits) == [trade(None, *both, 5, 7, doubted)]


TOP = [lies(name, slot, 0, 0.7 * slot) for slot, name in enumerate(g.STOCK.split(), 1)]
UNDER = lies(FOX, 1, -9)


def test_three_strange_cards_on_top_of_the_pile_are_a_pile_too():
    top = TopPile(hand(g.STOCK), slots_of(g.STOCK), hand(g.PILE), 0.7, is_certain=True)
    assert top_pile(PLAY, scene(UNDER, *TOP), 0.7) == top


@pytest.mark.parametrize(
    ("game", "visits"),
    [
        (PLAY, TOP),
        (PLAY, [UNDER, *TOP[:2]]),
        (PLAY, [UNDER, *TOP[:2], lies(OF_1, 3, 0)]),
        (PLAY, [UNDER, *TOP[:2], TOP[2]._replace(place=2)]),
        (PLAY, [UNDER, *TOP[:2], TOP[2]._replace(last=0.6)]),
        (after(PLAY, log.Knock(1)), [UNDER, *TOP]),
    ],
)
def test_anything_else_on_top_is_not(game, visits):
    assert top_pile(game, scene(*visits), 0.7) is None


@pytest.mark.parametrize("game", [dealt(face_up=False), after(PLAY, log.Doubt((2,)))])
def test_they_may_also_be_a_packet_or_an_unsure_seats_hand(game):
    assert not top_pile(game, scene(UNDER, *TOP), 0.7).is_certain


# Out of sight

BEGUN = after(PLAY, g.SWAP_1)
REST = log.TakeBack(), swap(1, g.ONE, g.PILE)
AMENDED = log.TakeBack(), swap(1, ALSO_OF_1, FOX)
NEW_PILE = log.NewPile(hand(g.STOCK))
SHORT = dealt(pile=f"{FOX} {ELEMENT}")
IS_CLEAR = {
    "nothing": (PLAY, (), True),
    "buttons": (PLAY, g.LAST_LAP, True),
    "a hand was shown": (PLAY, (log.Shown(1, hand(g.STOCK)),), True),
    "one swap of the lit seat": (PLAY, (g.SWAP_1,), True),
    "and two pushes": (PLAY, (g.SWAP_1, *g.ALL_PUSH[1:]), True),
    "and a whole lap of them": (PLAY, (g.SWAP_1, *g.ALL_PUSH[1:], log.Push(1)), False),
    "after earlier moves": (BEGUN, (g.SWAP_2, log.Push(3), log.Push(1)), True),
    "a lap before it": (PLAY, (*g.ALL_PUSH, g.SWAP_1), False),
    "a later seat's": (PLAY, (passed(1), g.SWAP_2), False),
    "two swaps": (PLAY, (g.SWAP_1, g.SWAP_2), False),
    "a guess": (PLAY, (log.Doubt((1,)), swap(1, STOCK, FOX, guessed=True)), False),
    "a new pile that was due": (after(PLAY, *g.ALL_PUSH), (NEW_PILE,), True),
    "one that was not": (PLAY, (*g.ALL_PUSH, NEW_PILE), False),
    "the rest of the open swap": (BEGUN, REST, True),
    "another card instead": (BEGUN, AMENDED, False),
    "the same card for another": (BEGUN, (log.TakeBack(), swap(1, OF_1, PULP)), False),
    "another seat's instead": (BEGUN, (log.TakeBack(), passed(1), swap(2, g.TWO, g.PILE)), False),
    "the first pile's third card": (SHORT, (exchange(None, PULP, ""),), True),
    "a hand's card in its place": (SHORT, (exchange(None, OF_1, ""),), False),
    "after a turn": (SHORT, (log.Push(1), exchange(None, PULP, "")), False),
    "a card from the stock": (PLAY, (exchange(None, STOCK, FOX),), False),
}


@pytest.mark.parametrize("case", IS_CLEAR)
def test_what_may_change_unwatched_without_a_doubt(case):
    start, steps, is_clear = IS_CLEAR[case]
    assert is_unambiguous(start, after(start, *steps), ended_in_sight=False) is is_clear


def test_an_amendment_that_ended_in_sight_is_clear_and_nothing_is_after_a_second_lapse():
    assert is_unambiguous(BEGUN, after(BEGUN, *AMENDED), ended_in_sight=True)
    assert not is_unambiguous(None, PLAY, ended_in_sight=True)


@pytest.mark.parametrize(
    ("game", "slots", "made"),
    [
        (PLAY, (FOX, ELEMENT, None), []),
        (PLAY, (OF_1, OF_2, None), [(1, OF_1, FOX), (2, OF_2, ELEMENT)]),
        (PLAY, (OF_1, OF_1, None), [(1, OF_1, FOX)]),
        (PLAY, (OF_1, FOX, None), [(None, OF_1, f"{ELEMENT} {PULP}")]),
        (SHORT, (FOX, None, PULP), [(None, PULP, "")]),
        (dealt(pile=FOX), (None, OF_1, PULP), [(None, OF_1, ""), (None, PULP, "")]),
    ],
)
def test_with_a_reader_away_each_card_replaces_the_one_in_its_slot(game, slots, made):
    seen = glimpses(game, slots_of(g.PILE), layout(*slots), now=7)
    assert who(seen) == made and all(t.began == t.ended == 7 for t in seen)
