"""The end of a round: showing by hand and on weak readers, moves that come too late, verdicts."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import MenuScreen, Stage
from schnapp_table.players.party import every
from schnapp_table.sim.world import StackLimit

WEAK = [StackLimit(1, nearest=False), StackLimit(2, nearest=True)]


def asked_to_show(visit, dead, **options):
    visitor = visit(**options)
    visitor.click("join")
    visitor.send(part=dead, failed=True)
    visitor.play_until("show")
    return visitor


def owed(visitor):
    return {seat["seat"]: seat["owes"] for seat in visitor.scene["seats"] if seat["owes"]}


@pytest.mark.parametrize("weak", WEAK, ids=str)
def test_on_weak_readers_a_deal_is_read_and_hands_are_shown_with_or_without_a_pad(visit, weak):
    visitor = visit(stack_limit=weak)
    assert visitor.ends_right() and not visitor.told(e.ShowAsked)
    for part in ("seat1", "seat3"):
        visitor.send(part=part, failed=True)
    assert visitor.ends_right()
    assert visitor.told(e.ShowAsked)[-1].on_any_reader


@pytest.mark.parametrize("reader", ["centre2", "seat2"])
def test_a_card_that_is_shown_on_a_shared_reader_comes_back(visit, reader):
    visitor = asked_to_show(visit, "seat1")
    hands, pile, cards = visitor.hands(), visitor.layout.centre, visitor.cards("hand1")
    for card in cards:
        if reader in CENTRE:  # as a page says it, when one card is dropped on another
            visitor.swap(card, visitor.cards(reader)[0])
        else:
            visitor.put(card, reader)
        assert card in visitor.cards(reader)
        visitor.wait(2)
        assert visitor.cards("hand1") == cards
    if not visitor.verdicts:
        assert visitor.guide.advice.title == "Press your button"
        visitor.press(1)
    visitor.until(lambda: visitor.verdicts, limit=15)
    assert (visitor.verdicts[0].hands, visitor.layout.centre) == (hands, pile)


def test_a_card_that_is_dropped_on_a_reader_after_the_verdict_comes_back(visit):
    visitor = visit(seats=2)
    visitor.play_to_verdict()
    hands, pile = visitor.hands(), visitor.layout.centre
    visitor.put(visitor.cards("hand1")[0], "seat2")
    visitor.swap(visitor.cards("hand2")[0], visitor.cards("centre1")[0])
    visitor.wait(2)
    assert (visitor.hands(), set(visitor.layout.on_readers())) == (hands, pile)


def test_the_page_counts_what_a_seat_owes_in_the_last_lap_and_on_a_shared_reader(visit):
    visitor = visit()
    for seat in (2, 3):
        visitor.send(seat=seat, sitter="person")
    visitor.click("start" if "start" in visitor.offers else "join")
    for part in ("seat1", "seat3"):
        visitor.send(part=part, failed=True)
    visitor.click("deal", "keep", "knock")
    assert (visitor.game.turn, owed(visitor)) == (3, {2: "3 to show"})
    for left, card in zip(
        ({2: "2 to show"}, {2: "1 to show"}, {}), visitor.cards("hand2"), strict=True
    ):
        visitor.put(card, "seat2")
        visitor.wait(1)
        assert owed(visitor) == left
    visitor.click("push", "push")
    for count, card in enumerate(visitor.cards("hand3"), 1):
        visitor.put(card, "centre1")
        visitor.wait(1.6)
        assert visitor.scene["unclaimed"] == f"{count} of 3 read"
    assert owed(visitor) == {1: "3 to show", 3: "3 to show"}
    visitor.press(3)
    visitor.put(visitor.cards("hand1")[0], "centre1")
    visitor.wait(1.6)
    assert owed(visitor) == {1: "2 to show"}


def test_the_knocker_cannot_swap_during_the_last_countdown(visit):
    visitor = visit(seats=2)
    visitor.send(seat=2, sitter="person")
    visitor.play_until("knock")
    visitor.click("knock")
    visitor.wait(1)  # a swap in the same second may have begun before the knock
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    visitor.until(lambda: visitor.game.countdown)
    hands = visitor.hands()
    visitor.swap(visitor.cards("hand2")[0], visitor.cards("centre2")[0])
    visitor.put(visitor.cards("centre2")[0], "hand2")
    assert "not your turn" in visitor.scene["guide"]["warning"]
    assert visitor.play_to_verdict().hands == hands


@pytest.mark.parametrize("seconds", [0, 0.7], ids=["knock", "push"])
def test_a_press_after_ones_own_swap_passes_over_no_computer_player(visit, seconds):
    visitor = visit()
    visitor.play_to_turn()
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    visitor.wait(2.5)
    for _ in range(2):  # the table would ask for a second press
        visitor.press(1, seconds)
        visitor.wait(0.3)
    assert "not your turn" in visitor.scene["guide"]["warning"]
    assert (visitor.game.turn, visitor.game.knocker, visitor.told(e.Pushed)) == (2, None, [])


def test_a_long_hold_in_a_computer_players_turn_opens_the_menu(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    visitor.wait(0.5)
    visitor.press(1, 3)
    visitor.wait(2)
    assert isinstance(visitor.party.view.overlay, MenuScreen)
    assert not visitor.told(e.Pushed) and not visitor.virtual.world.down


def test_the_last_verdict_never_stands_for_the_new_one_nor_in_a_new_game(visit):
    visitor, fresh = visit(seats=2), []
    visitor.play_to_verdict()
    visitor.until(lambda: visitor.game.stage is Stage.PLAY, visitor.follow_guide)
    every(
        visitor.virtual.world.clock,
        200,
        lambda: visitor.game.verdict and fresh.append(visitor.scene["verdict"]),
    )
    visitor.play_to_verdict()
    visitor.wait(0.1)
    assert fresh[0] == fresh[-1]
    visitor.wait(1)
    visitor.send(offer="end_game")
    assert visitor.game.stage is Stage.LOBBY and visitor.scene["verdict"] is None
    visitor.click("start")
    assert visitor.scene["verdict"] is None


def test_a_self_test_that_is_stopped_spoils_neither_the_round_nor_the_download(visit):
    visitor = visit(seats=2)
    visitor.play_to_turn()
    pile = visitor.layout.centre
    visitor.phone(c.SelfTest())
    visitor.click("run_test")
    visitor.until(lambda: visitor.cards("seat1"))
    visitor.click("stop")
    assert not visitor.party.view.overlay and visitor.layout.centre == pile
    assert visitor.ends_right()
    visitor.wait(0.2)
    assert visitor.replayed() == visitor.witnessed()


def test_a_verdict_that_is_undone_after_the_shuffle_asks_for_no_card(visit):
    visitor = visit(seats=2)
    visitor.play_to_verdict()
    visitor.wait(1)
    visitor.send(offer="gather")
    visitor.phone(c.Undo())
    for _ in range(15):
        visitor.wait(1)
        guide = visitor.scene["guide"]
        assert (guide["title"], guide["warning"]) == ("That round is shuffled in", "")
    visitor.click("deal_again")
    assert visitor.ends_right()


@pytest.mark.parametrize("dead", [None, "seat1"])
def test_a_schnapp_that_is_thrown_on_the_pile_ends_the_round(visit, dead):
    visitor = visit(seats=2)
    visitor.send(part=dead, failed=True)
    visitor.stack_the_deck(
        "erde-made feuer-element luft-maus feuer-fee wasser-fuchs feuer-gnom "
        "erde-pulp luft-gnom wasser-fee"
    )
    visitor.click("join", "deal", "keep")
    visitor.until(lambda: "show_hands" in visitor.offers)
    hands = visitor.hands()
    for card in visitor.cards("hand1"):
        visitor.swap(card, visitor.cards("centre1")[0])
    visitor.wait(2)
    if not visitor.verdicts:
        visitor.press(1)
    visitor.until(lambda: visitor.verdicts, limit=20)
    assert visitor.verdicts[0].hands == hands
