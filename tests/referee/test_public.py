"""Which cards the table names, and what else it makes public."""

import pytest

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.state import Player, PublicGame, Stage
from schnapp_table.rules.games import parse_card
from tests.referee.table import ELEMENT, FOX, HANDS, PULP, UNREAD, playing
from tests.rules import games as g
from tests.rules.games import hand

FACE_DOWN = "? ? ?"


def test_all_that_is_public_in_play():
    table = playing(g.ONE, g.TWO)
    players = Player(1, 2, person=1), Player(2, 2, person=2)
    pile = tuple(map(parse_card, g.PILE.split()))
    assert table.public == PublicGame(Stage.PLAY, players, pot=2, dealer=2, pile=pile, turn=1)


def test_the_pile_is_listed_by_slot():
    table = playing()
    table.lay("erde-pulp luft-fuchs wasser-element")
    assert table.pile == "erde-pulp luft-fuchs wasser-element"


def test_a_card_that_is_only_lifted_is_still_named():
    table = playing()
    table.lift("luft-fuchs", then=1)
    assert table.pile == g.PILE


def test_a_card_on_a_dead_slot_is_left_out_since_it_may_have_been_swapped():
    table = playing()
    table.fail("centre2", then=1.5)
    assert table.pile == f"{FOX} ? {PULP}"


@pytest.mark.parametrize(
    ("then", "is_named"),
    [
        (lambda table: table.wait(60), False),
        (lambda table: table.press(1), False),
        (lambda table: table.hold(1, 2), True),
        (lambda table: table.press(3), True),
        (lambda table: table.swap("feuer-made", FOX), True),
    ],
    ids=["time passes", "one moves", "two move", "the dealer presses", "a swap"],
)
def test_the_first_pile_is_named_only_once_it_must_lie_face_up(then, is_named):
    table = playing(face_up=False)
    then(table)
    assert table.has_named(g.PILE) is is_named


@pytest.mark.parametrize("hands", [(), UNREAD])
def test_a_swap_that_may_be_the_dealers_exchange_names_nothing_for_three_seconds(hands):
    table = playing(*hands, face_up=False)
    table.swap("luft-maus", "luft-fuchs", then=2.9)
    assert table.pile == FACE_DOWN
    table.wait(0.2)
    assert table.pile == "luft-maus wasser-element erde-pulp"


@pytest.mark.parametrize("read", [(), UNREAD], ids=["watched", "unread"])
@pytest.mark.parametrize("singly", [False, True], ids=["at once", "card by card"])
def test_a_packet_that_the_dealer_takes_back_is_never_named(read, singly):
    table = playing(*read, face_up=False)
    swaps = zip(g.THREE.split(), g.PILE.split(), strict=True) if singly else [(g.THREE, g.PILE)]
    for gave, took in swaps:
        table.swap(gave, took, then=1.5)
    table.press(3)
    assert table.pile == g.THREE and not table.has_named(g.PILE)
    table.finish()
    table.show_all(hands := HANDS | {3: g.PILE})
    assert table.has_scored(hands)


def test_a_card_that_rests_on_the_whole_pile_is_not_named():
    table = playing()
    table.show("centre2", "wasser-fee", 12)
    assert not table.has_named("wasser-fee")


@pytest.mark.parametrize("lifted", [g.PILE, f"{FOX} {ELEMENT}"], ids=["three", "two"])
def test_cards_that_have_come_in_the_dark_may_be_a_packet_of_another_deal(lifted):
    table = playing()
    table.lift(lifted, then=0)
    table.lay(" ".join(g.STOCK.split()[: len(lifted.split())]), then=0)
    table.restart(then=10)
    assert table.pile == FACE_DOWN and not table.has_named(g.STOCK)


def test_a_card_that_was_out_of_sight_when_the_pile_was_turned_up_is_not_named():
    table = playing(face_up=False)
    table.fail("centre2", then=1.5)
    table.press(3)
    assert table.told(e.PileNamed) == [e.PileNamed(hand(f"{FOX} {PULP}"))]
