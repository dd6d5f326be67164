"""A table is a whole referee with few readers, and with weak ones."""

from pathlib import Path

import pytest

from schnapp_table.config.load import load_config
from schnapp_table.datatypes.hints import Ask
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.world import StackLimit
from tests.scenarios.kitchen import HANDS, NEXT_HANDS, PILE, cards, in_order

STARTER = Path(__file__).parents[2] / "hardware" / "starter.toml"


def with_readers(places):
    return parse(f"readers {places}", "header").config


def test_from_an_empty_state_folder_to_a_winner_on_the_starter_table(kitchen):
    table = kitchen(config=load_config(STARTER), enrolled=False, fast=False)
    for card in DECK:
        assert table.screen.card == card
        table.show_on("centre1", str(card))
    hands = {1: HANDS[1], 2: HANDS[2]}
    table.join((1, 2))
    for knocker, other in ((1, 2), (2, 1), (1, 2)):
        table.wait(15)
        table.press(knocker, then=4)
        table.claim(knocker, hands[knocker])
        table.claim(other, hands[other])
    assert [told["losers"] for told in table.told("verdict")] == [[1], [1], [1]]
    assert [(told["seat"], told["pot"]) for told in table.told("winner")] == [(2, 4)]
    assert not table.told("hint")


@pytest.mark.parametrize(
    "places",
    [
        "centre1 centre2 centre3",
        "centre1 centre2 centre3 seat2",
        "centre1 centre3",
        "centre2 seat1",
        "centre1 centre2 seat1 seat2 seat3",
        "centre3 seat1 seat2 seat3",
        "seat1 seat2 seat3",
        "seat2",
    ],
)
def test_any_few_readers_give_the_verdicts_of_two_rounds(kitchen, places):
    table = kitchen(config=with_readers(places)).join()
    for dealer, mover, dealt in ((3, 1, HANDS), (1, 2, NEXT_HANDS)):
        for seat, hand in dealt.items():
            table.show(seat, hand, 0.8)
        table.lay(PILE)
        table.wait(1.5)
        table.press(dealer)
        if table.turn is None:  # no reader hears the pile, so that press only ended the shuffle
            table.press(dealer)
        assert table.turn == mover
        given = dealt[mover].split()[0]
        table.swap(given, "erde-pulp", then=3)
        if table.turn == mover:  # nobody has heard the swap
            table.hold(mover)
        table.knock_and_push()
        hands = {**dealt, mover: dealt[mover].replace(given, "erde-pulp")}
        table.show_when_called(hands, elsewhere=places.split()[0])
        assert table.scored == in_order(hands)
        table.gather()


weak_readers = pytest.mark.parametrize(
    "limit", [StackLimit(most, nearest) for most in (1, 2) for nearest in (False, True)], ids=str
)


@weak_readers
def test_a_family_that_slides_each_card_aside_is_never_asked_to_show(kitchen, limit):
    table = kitchen(stack_limit=limit).deal()
    table.swap("feuer-made", "luft-fuchs", then=3)
    assert table.final_hand(1) == cards("luft-fuchs feuer-maus luft-wiesel")
    assert not table.told("show")


@weak_readers
@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
def test_hands_that_pile_up_unheard_are_followed_and_then_shown_singly(kitchen, limit, fast):
    table = kitchen(stack_limit=limit, fast=fast).start()
    table.lay_open(HANDS)
    table.gather()
    table.lay(PILE)
    table.press(3)
    table.swap("feuer-made", "luft-fuchs", then=3.3)
    table.swap("erde-made", "erde-pulp", then=3)
    table.knock_and_push()
    assert table.moves == ["swap 1", "swap 2", "knock 3", "push 1", "push 2"]
    hands = HANDS | {1: "luft-fuchs feuer-maus luft-wiesel", 2: "wasser-fee wasser-gnom erde-pulp"}
    table.lay_open(hands, then=4)
    assert table.hint.ask is Ask.LAY_SINGLY
    table.lift(*" ".join(hands.values()).split())
    assert table.show_when_called(hands) == [1, 2, 3] and table.scored == in_order(hands)
