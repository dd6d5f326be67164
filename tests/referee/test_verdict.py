"""When a round is over and when its verdict is due, from the game and the centre alone."""

from dataclasses import replace
from math import inf

import pytest

from schnapp_table.referee import verdict
from schnapp_table.referee.tracking.centre import Status
from schnapp_table.referee.verdict import Centre
from schnapp_table.rules import log
from schnapp_table.table.times import Times
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, passed, swap

TIMES = Times()
PLAY = dealt()
KNOCKED = after(PLAY, log.Knock(1))
LAST_PUSHED = after(PLAY, *g.LAST_LAP)
LAST_SWAPPED = after(KNOCKED, log.Push(2), g.SWAP_3)
LAST_SWAPPED_THREE = after(KNOCKED, log.Push(2), swap(3, g.THREE, g.PILE))
SCHNAPP = after(PLAY, log.Push(1), g.TO_SCHNAPP)
SCHNAPP_BY_TWO = after(
    dealt("wasser-fee luft-made luft-maus", g.FOUR, pile="wasser-element wasser-gnom erde-pulp"),
    swap(1, "luft-made luft-maus", "wasser-element wasser-gnom"),
)
FACE_DOWN = dealt(g.SCHNAPP, g.TWO, g.THREE, face_up=False)
OVER = after(LAST_PUSHED, log.RoundOver())
LAPSE = log.Doubt((), lapse=True)


def swapped(seconds_ago, **facts):
    """One or two cards were, so they may be the first of three."""
    return Centre(still_for=seconds_ago, may_go_on=True, **facts)


def gone(seconds, **facts):
    return Centre(Status.GONE, still_for=seconds, gone_for=seconds, **facts)


def covered(seconds, **facts):
    return Centre(Status.COVERED, still_for=seconds, **facts)


def lifted(seconds, **facts):
    return Centre(Status.CHANGING, still_for=seconds, **facts)


ENDS_IN = {
    "nobody has knocked": (PLAY, Centre(), inf),
    "the last lap goes on": (KNOCKED, Centre(), inf),
    "the last player pushes": (LAST_PUSHED, Centre(still_for=0), 0),
    "the last player pushes right after a swap": (LAST_PUSHED, swapped(1), 2),
    "the last player pushes with a card lifted": (LAST_PUSHED, lifted(1), 9),
    "the last player swaps three": (LAST_SWAPPED_THREE, Centre(still_for=0), 0),
    "and a card is lifted": (LAST_SWAPPED_THREE, lifted(1), inf),
    "and then somebody presses": (LAST_SWAPPED_THREE, lifted(1, pressed=True), 9),
    "the last player swaps one": (LAST_SWAPPED, swapped(1), 7),
    "a press cuts that short": (LAST_SWAPPED, swapped(1, pressed=True), 2),
    "down to nothing": (LAST_SWAPPED, swapped(3, pressed=True), 0),
    "so do hands that are laid open": (LAST_SWAPPED, swapped(1, laid_open=True), 2),
    "also in place of a card": (LAST_SWAPPED, lifted(1, laid_open=True), 0),
    "the last player lifts a second card": (LAST_SWAPPED, lifted(30), inf),
    "the pile is gathered after a knock": (KNOCKED, gone(4), 6),
    "the pile is gathered and nobody has knocked": (PLAY, gone(30), inf),
    "until somebody presses": (PLAY, gone(4, pressed=True), 6),
    "a press with the pile in place": (PLAY, Centre(gone_for=30, pressed=True), inf),
    "two hands lie on the pile": (KNOCKED, covered(1, laid_open=True), 2),
    "only one does": (KNOCKED, covered(30), inf),
    "two do, and nobody has knocked": (PLAY, covered(30, laid_open=True), inf),
    "two do, on a part of the pile": (KNOCKED, lifted(30, laid_open=True), inf),
    "an undo waits for the centre": (replace(LAST_PUSHED, restoring=True), Centre(), inf),
}


@pytest.mark.parametrize("case", ENDS_IN)
def test_seconds_until_the_round_ends_for_all_to_see(case):
    game, centre, seconds = ENDS_IN[case]
    assert verdict.open_end_in(game, centre, TIMES) == seconds


IS_OVER = {
    "nothing has happened": (PLAY, Centre(), False),
    "the last player pushes": (LAST_PUSHED, Centre(), True),
    "while a card is coming": (LAST_PUSHED, Centre(at_rest=False), False),
    "the countdown runs": (LAST_SWAPPED, swapped(7.9), False),
    "the countdown is over": (LAST_SWAPPED, swapped(8), True),
    "a Schnapp may be the first of three": (SCHNAPP, swapped(2.9, pressed=True), False),
    "a Schnapp is left alone": (SCHNAPP, swapped(3), True),
    "a Schnapp after an undo": (replace(SCHNAPP, restoring=True), Centre(), False),
    "a Schnapp by a swap of two": (SCHNAPP_BY_TWO, swapped(30), False),
    "and a press": (SCHNAPP_BY_TWO, swapped(3, pressed=True), True),
    "a Schnapp is dealt": (dealt(g.SCHNAPP, g.TWO), Centre(), True),
    "a Schöpfung is dealt": (dealt(g.ELEMENTS, g.TWO), Centre(), True),
    "the pile is a Schöpfung": (dealt(pile=g.ELEMENTS), Centre(), True),
    "the dealer may still exchange": (FACE_DOWN, Centre(), False),
    "until somebody pushes": (after(FACE_DOWN, log.Push(1)), Centre(), True),
    "or knocks": (after(FACE_DOWN, log.Knock(1)), Centre(), True),
    "but not by a push that was inferred": (after(FACE_DOWN, passed(1), g.SWAP_2), Centre(), False),
    "the pile is almost gathered": (FACE_DOWN, gone(9.9), False),
    "the pile is gathered": (FACE_DOWN, gone(10), True),
}


@pytest.mark.parametrize("case", IS_OVER)
def test_whether_the_round_is_over(case):
    game, centre, over = IS_OVER[case]
    assert verdict.is_over(game, centre, TIMES, hands_count=True) is over


def test_a_schnapp_ends_nothing_while_swaps_go_unseen():
    assert not verdict.is_over(SCHNAPP, Centre(), TIMES, hands_count=False)
    assert verdict.is_over(LAST_PUSHED, Centre(), TIMES, hands_count=False)


SCHOEPFUNG = after(dealt(g.ELEMENTS, g.TWO), log.RoundOver())
LOST_CARD = after(PLAY, g.SWAP_1, log.Shown(1, hand(g.STOCK)), log.RoundOver())
IS_DUE = {
    "all is known": (OVER, Centre(still_for=0), True),
    "the round is not over": (LAST_PUSHED, Centre(), False),
    "a card is coming": (OVER, Centre(at_rest=False), False),
    "an undo waits for the centre": (replace(OVER, restoring=True), Centre(), False),
    "a swap may go on": (OVER, swapped(2.9, pressed=True), False),
    "it has not": (OVER, swapped(3), True),
    "a card is lifted": (OVER, lifted(9.9), False),
    "its tag must have died": (OVER, lifted(10), True),
    "a seat is unsure": (after(OVER, log.Doubt((2,))), Centre(nobody_shows=True), False),
    "a card that was taken is in no hand": (LOST_CARD, Centre(), False),
    "a Schöpfung": (SCHOEPFUNG, Centre(), True),
    "the others may still show": (after(SCHOEPFUNG, log.Doubt((2,))), Centre(), False),
    "they need not": (after(SCHOEPFUNG, log.Doubt((2,))), Centre(nobody_shows=True), True),
}


@pytest.mark.parametrize("case", IS_DUE)
def test_whether_the_verdict_is_due(case):
    game, centre, due = IS_DUE[case]
    assert verdict.verdict_due(game, centre, TIMES) == (log.Settle() if due else None)


def test_a_dealt_schoepfung_waits_for_no_other_hand():
    game = after(dealt(g.ONE, g.ELEMENTS), log.Doubt((1,)), log.RoundOver())
    assert verdict.verdict_due(game, Centre(), TIMES, False) == log.Settle(dealt_schoepfung=True)


@pytest.mark.parametrize("answer", [None, False, True])
def test_the_players_say_how_the_dealer_came_by_a_schoepfung_unseen(answer):
    game = after(dealt(g.ONE, g.ELEMENTS), LAPSE, log.RoundOver())
    due = verdict.verdict_due(game, Centre(), TIMES, answer)
    assert due == (None if answer is None else log.Settle(answer))


NEARLY = "feuer-element luft-element luft-made"
WITH_ELEMENT = "erde-element luft-fee feuer-gnom"
SHOWS_IT = log.Shown(2, hand(g.ELEMENTS))
TOOK_A_PACKET = after(
    dealt(g.ONE, "", pile="erde-element luft-fuchs", face_up=False),
    exchange(None, "erde-pulp", "erde-element"),
    *(log.TurnUp(hand("erde-element luft-fuchs")), SHOWS_IT),
)
WAS_DEALT = {
    "no Schöpfung": (PLAY, False),
    "another seat's": (dealt(g.ELEMENTS, g.TWO), False),
    "the dealer's hand": (after(dealt(g.ONE, g.ELEMENTS), g.SWAP_1), True),
    "but it is in doubt": (after(dealt(g.ONE, g.ELEMENTS), log.Doubt((2,))), False),
    "the first pile": (after(dealt(pile=g.ELEMENTS), log.Push(1)), True),
    "two Elements of it": (dealt(pile="feuer-element luft-element"), False),
    "the packet that the dealer lays down": (
        after(dealt(g.ONE, g.ELEMENTS), exchange(2, g.ELEMENTS, g.PILE)),
        True,
    ),
    "three cards of no known hand": (after(PLAY, exchange(None, g.ELEMENTS, g.PILE)), False),
    "three cards after the first move": (
        after(PLAY, log.Push(1), exchange(3, g.ELEMENTS, g.PILE)),
        False,
    ),
    "a card from the first pile": (
        after(dealt(g.ONE, NEARLY), log.Push(1), swap(2, "luft-made", "wasser-element")),
        False,
    ),
    "a card that another seat laid": (
        after(
            dealt(WITH_ELEMENT, NEARLY),
            swap(1, "erde-element", "luft-fuchs"),
            swap(2, "luft-made", "erde-element"),
        ),
        False,
    ),
    "a card from a new pile": (
        after(
            dealt(g.ONE, NEARLY),
            *(*g.ALL_PUSH[:2], log.NewPile(hand(WITH_ELEMENT)), log.Push(1)),
            swap(2, "luft-made", "erde-element"),
        ),
        False,
    ),
    "a card from the pile before that": (
        after(
            dealt(g.ONE, NEARLY),
            *(log.Push(1), swap(2, "luft-made", "wasser-element"), *g.ALL_PUSH[:2]),
            log.NewPile(hand(WITH_ELEMENT)),
        ),
        False,
    ),
    "the dealer's swap does not fit the hand shown": (
        after(dealt(g.ONE, NEARLY), log.Push(1), swap(2, "luft-made", "erde-pulp"), SHOWS_IT),
        None,
    ),
    "another seat's swap says nothing": (after(dealt(g.ONE, NEARLY), g.SWAP_1, SHOWS_IT), True),
    "a swap was guessed to be the dealer's": (
        after(dealt(g.ONE, ""), log.Push(1), swap(2, "luft-made", "erde-pulp", True), SHOWS_IT),
        None,
    ),
    "a card of it lay face down in the centre": (TOOK_A_PACKET, None),
    "and so did all of that packet": (
        after(
            dealt(g.ONE, "", pile="erde-element", face_up=False),
            exchange(None, "luft-fuchs", "erde-element"),
            *(log.TurnUp(hand("erde-element")), SHOWS_IT),
        ),
        None,
    ),
    "the centre was out of sight": (after(dealt(g.ONE, g.ELEMENTS), LAPSE), None),
    "and turns were taken": (after(dealt(g.ONE, g.ELEMENTS), LAPSE, log.Push(1)), False),
}


@pytest.mark.parametrize("case", WAS_DEALT)
def test_whether_the_dealer_was_dealt_a_schoepfung(case):
    game, was_dealt = WAS_DEALT[case]
    assert verdict.dealt_schoepfung(game) is was_dealt


def test_only_a_hand_that_was_followed_from_the_deal_makes_later_moves_void():
    assert verdict.seats_that_end_it(SCHNAPP) == {2} and verdict.is_closed(SCHNAPP)
    assert verdict.is_closed(after(SCHNAPP, log.Shown(1, hand(g.ONE))))
    assert not verdict.is_closed(after(SCHNAPP, log.Shown(2, SCHNAPP.hands[2])))
    assert not verdict.is_closed(LAST_PUSHED)


OTHER_HAND = log.Shown(1, hand(g.STOCK))
UNSURE = log.Doubt((1,))
TO_ASK = {
    "every card is in its place": ((g.SWAP_1, g.SWAP_2), ()),
    "a seat shows a hand without the card that it took": ((g.SWAP_1, OTHER_HAND), (2, 3)),
    "others have swapped since": ((g.SWAP_1, g.SWAP_2, OTHER_HAND), (2, 3)),
    "it took the card out of turn": ((exchange(1, "feuer-made", "luft-fuchs"), OTHER_HAND), (2, 3)),
    "nobody is known to have taken it": ((exchange(None, "luft-made", "luft-fuchs"),), ()),
    "the centre was out of sight": ((g.SWAP_1, OTHER_HAND, LAPSE), ()),
    "one card was only guessed to be its swap": (
        (UNSURE, swap(1, "erde-fee", "luft-fuchs", guessed=True), OTHER_HAND),
        (2, 3),
    ),
    "three were, and may have been a new pile": (
        (UNSURE, swap(1, g.FOUR, g.PILE, guessed=True), OTHER_HAND),
        (),
    ),
    "three were its own": ((swap(1, g.ONE, g.PILE), OTHER_HAND), (2, 3)),
    "three were its own, out of turn": ((exchange(1, g.ONE, g.PILE), OTHER_HAND), (2, 3)),
    "the card came back, and went under the stock": (
        (g.SWAP_1, exchange(1, "luft-fuchs", "feuer-made"), *g.ALL_PUSH[1:], log.Push(1)),
        (),
    ),
}


@pytest.mark.parametrize("case", TO_ASK)
def test_who_has_to_show_because_a_card_is_missing(case):
    steps, seats = TO_ASK[case]
    game = after(PLAY, *steps)
    assert verdict.unaccounted_for(game) == seats
    if game.pile_due:
        assert verdict.unaccounted_for(after(game, log.NewPile(hand(g.STOCK)))) == seats


def test_a_card_that_turns_up_in_a_new_pile_or_in_the_centre_is_not_missing():
    lost = after(PLAY, g.SWAP_1, OTHER_HAND, *g.ALL_PUSH[1:], log.Push(1))
    found = after(lost, log.NewPile(hand("luft-fuchs erde-fee erde-gnom")))
    again = *g.ALL_PUSH[1:], log.Push(1), log.NewPile(hand(g.FOUR))
    assert verdict.unaccounted_for(after(found, *again)) == ()
    assert verdict.unaccounted_for(after(lost, log.NewPile(hand(g.FOUR)))) == (2, 3)
    assert verdict.unaccounted_for(after(lost, exchange(None, "luft-fuchs", "erde-pulp"))) == ()


def test_a_swap_may_outlast_hands_that_lie_on_the_pile():
    slow = replace(TIMES, schnapp_wait=5)
    assert verdict.open_end_in(KNOCKED, covered(1, laid_open=True, may_go_on=True), slow) == 4


def test_the_dealer_who_shows_the_first_pile_has_laid_the_other_packet():
    game = after(dealt(g.ONE, ""), exchange(None, g.ELEMENTS, g.PILE), log.Shown(2, hand(g.PILE)))
    assert verdict.dealt_schoepfung(game)


@pytest.mark.parametrize(
    ("game", "declared", "was_dealt"),
    [
        (PLAY, g.ELEMENTS, True),
        (PLAY, g.SCHNAPP, False),
        (after(PLAY, log.Push(1)), g.ELEMENTS, False),
        (after(PLAY, log.Doubt((1,))), g.ELEMENTS, False),
        (dealt(g.ELEMENTS, g.TWO), g.ELEMENTS, False),
    ],
)
def test_a_declared_schoepfung_that_is_in_no_hand_was_the_pile(game, declared, was_dealt):
    assert verdict.dealt_schoepfung(after(game, log.RoundOver(hand(declared)))) is was_dealt
