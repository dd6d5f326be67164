"""A visitor who uses the red button, the stock and the menu in place of the guide's buttons."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import EnrolScreen, MenuScreen, NoticeScreen, Stage
from schnapp_table.players.layout import pad
from schnapp_table.players.party import every
from schnapp_table.rules.games.schnapp import DECK


def numbers(cards):
    return [card["number"] for card in cards]


def deal_by_hand(visitor):
    for place in [*map(pad, visitor.virtual.seats)] * 3 + list(CENTRE):
        visitor.until(lambda: not visitor.cards(place))  # noqa: B023
        visitor.put(visitor.cards("stock")[0], place)


# The deal


def test_the_red_button_alone_opens_the_next_game_with_shuffled_cards(visit):
    visitor = visit(seats=2)
    visitor.phone(c.SetOption("stakes", 1))
    visitor.play_until("new_game")
    old = visitor.hands(), visitor.layout.centre
    visitor.wait(2)
    for seconds in (0, 0.7, 0):
        visitor.press(1, seconds)
        visitor.wait(0.7)
    assert visitor.guide.advice.title == "Your deal" and visitor.layout.gathered
    visitor.click("deal", "keep")
    assert visitor.hands()[2] != old[0][2] and visitor.layout.centre != old[1]
    assert not any("name" in card for card in visitor.cards("hand2"))
    assert visitor.ends_right()


def test_the_cards_can_be_gathered_and_shuffled_by_hand(visit):
    visitor = visit(seats=2)
    visitor.play_to_verdict()
    visitor.wait(0.2)
    shuffles = visitor.layout.shuffles
    for card in visitor.cards("hand1", "hand2", *CENTRE):
        assert card["movable"]
        visitor.put(card, "stock")
    assert visitor.layout.shuffles == shuffles + 1
    assert visitor.ends_right()


def test_cards_dealt_by_hand_lie_face_down_and_are_picked_up(visit):
    visitor = visit()
    visitor.click("join")
    deal_by_hand(visitor)
    visitor.wait(1.3)
    assert visitor.named() == set(map(str, [*visitor.layout.held(1), *visitor.layout.centre]))
    assert [len(visitor.cards(f"hand{seat}")) for seat in (1, 2, 3)] == [3, 3, 3]
    assert visitor.ends_right()
    assert not visitor.told(e.ShowAsked)


def test_a_seat_that_is_changed_before_any_card_is_dealt_holds_for_this_round(visit):
    visitor = visit(seats=4)
    visitor.send(seat=4, sitter="empty")
    visitor.click("join")
    for seat, sitter in ((2, "person"), (3, "empty"), (4, "computer")):
        visitor.send(seat=seat, sitter=sitter)
    visitor.click("deal")
    assert set(visitor.hands()) == {1, 2, 4}
    assert all("name" in card for card in visitor.cards("hand2"))
    visitor.send(seat=4, sitter="person")
    assert visitor.scene["seats"][3]["note"] == "a person next round"


# Swaps


@pytest.mark.parametrize("pause", [0, 3])
def test_three_cards_swapped_left_to_right_are_one_swap(visit, pause):
    visitor = visit()
    visitor.play_to_turn()
    pile, others, since = numbers(visitor.cards(*CENTRE)), visitor.hands(), len(visitor.events)
    for index, slot in enumerate(CENTRE):
        visitor.wait(pause)
        assert all(visitor.hands()[seat] == others[seat] for seat in (2, 3))
        visitor.swap(visitor.cards("hand1")[index], visitor.cards(slot)[0])
    assert numbers(visitor.cards("hand1")) == pile
    visitor.wait(1)
    last = [x for x in visitor.events[since:] if isinstance(x, e.Swapped | e.Pushed)][-1]
    assert (last.seat, len(last.took)) == (1, 3)
    assert visitor.ends_right()


def test_a_swap_while_a_computers_led_is_lit_goes_back(visit):
    visitor = visit()
    visitor.click("join", "deal", "keep")
    visitor.until(lambda: visitor.table.leds == {2} and visitor.game.stage is Stage.PLAY)
    hand = visitor.hands()[1]
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    visitor.put(visitor.cards("hand1")[0], "centre1")
    assert "not your turn" in visitor.scene["guide"]["warning"]
    assert visitor.hands()[1] == hand
    visitor.wait(1)
    assert visitor.game.turn == 2 and not visitor.told(e.Pushed)
    assert visitor.ends_right()


@pytest.mark.parametrize("with_the_stock", [False, True])
def test_two_swaps_during_the_computers_own_leave_three_cards_in_each_hand(visit, with_the_stock):
    visitor = visit(seats=2, seed=14)
    visitor.click("join", "deal", "keep")
    visitor.until(lambda: len(visitor.layout.centre) < 3)
    for _ in range(2):
        other = visitor.cards("stock" if with_the_stock else "hand1")[0]
        visitor.swap(other, visitor.cards(*CENTRE)[-1])
        visitor.wait(0.25)
    if with_the_stock:
        visitor.click("put_back")
    assert [len(cards) for cards in visitor.hands().values()] == [3, 3]
    assert visitor.ends_right()


# The verdict


@pytest.mark.parametrize("late", [4.6, 8.2])
def test_a_late_click_on_show_the_hands_leaves_the_verdict_up(visit, late):
    visitor = visit(seats=2)
    visitor.send(seat=2, sitter="person")
    visitor.play_until("knock")
    visitor.click("knock")
    visitor.wait(1)  # a swap in the same second may have begun before the knock
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    visitor.until(lambda: "show_hands" in visitor.offers)
    visitor.wait(late)
    visitor.send(offer="show_hands")
    visitor.wait(15)
    assert visitor.scene["verdict"]["fresh"] and len(visitor.hands()) == 2


def test_the_verdict_stays_when_the_only_person_has_left_in_mid_round(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.send(seat=1, sitter="empty")
    visitor.play_to_verdict()
    visitor.wait(10)
    verdict = visitor.scene["verdict"]
    assert verdict["fresh"]
    visitor.until(lambda: visitor.game.stage is Stage.PLAY)
    assert visitor.scene["verdict"] == verdict | {"fresh": False}


# Undo


def knocked_by_a_computer(visitor):
    while not visitor.game.knocker:
        visitor.wait(0.1)
        if "push" in visitor.offers:
            visitor.send(offer="push")
        else:
            visitor.follow_guide()


@pytest.mark.parametrize(
    "play",
    [
        lambda visitor: visitor.until(lambda: visitor.told(e.Swapped), visitor.follow_guide),
        knocked_by_a_computer,
        lambda visitor: visitor.play_to_verdict(),
    ],
    ids=["swap", "knock", "verdict"],
)
def test_after_an_undo_the_computers_wait(visit, play):
    visitor = visit()
    play(visitor)
    visitor.phone(c.Undo())
    visitor.wait(3)
    assert visitor.told(e.TakenBack) and set(visitor.game.face_up) == visitor.layout.centre
    before = visitor.party.view.version, visitor.hands()
    visitor.wait(30)
    assert (visitor.party.view.version, visitor.hands()) == before
    assert not any("name" in card for card in visitor.cards("hand2", "hand3"))
    visitor.click("play_on")
    assert visitor.ends_right()


# The menu


def test_the_deck_is_enrolled_by_hand_and_by_the_guide_in_mid_round(visit):
    visitor = visit()
    visitor.play_to_turn()
    deck = dict(visitor.table.enrolled_deck)
    visitor.phone(c.EnrolDeck())
    for number, card in enumerate(DECK[:3], 1):
        visitor.until(lambda: visitor.party.view.overlay == EnrolScreen(card, number), limit=3)  # noqa: B023
        visitor.wait(0.5)
        (top,) = visitor.cards("stock")
        assert top["name"] == str(card) and not visitor.hands()
        visitor.put(top, "centre2")
    visitor.click("lay_card", "lay_all")
    visitor.until(lambda: not visitor.party.view.overlay)
    assert visitor.table.enrolled_deck == deck
    assert visitor.ends_right()


@pytest.mark.parametrize("read", [True, False])
def test_a_card_gets_a_new_sticker(visit, read):
    visitor = visit(seats=2)
    visitor.play_to_turn()
    card, deck = visitor.layout.held(2)[0], dict(visitor.table.enrolled_deck)
    visitor.phone(c.ReplaceCard(card))
    for slot in CENTRE:
        visitor.send(part=slot, failed=not read)
    visitor.click("new_sticker", *([] if read else ["stop"]))
    for slot in CENTRE:
        visitor.send(part=slot, failed=False)
    assert (visitor.table.enrolled_deck[card] != deck[card]) == read
    visitor.until(lambda: "deal" in visitor.offers)
    visitor.stack_the_deck(str(card))
    assert visitor.ends_right()
    assert not visitor.told(e.ShowAsked)
    visitor.click("gather")
    assert visitor.replayed() == visitor.witnessed()


@pytest.mark.parametrize(("broken", "result"), [(None, "No fault found"), ("buzzer", "Faults: 1")])
def test_the_guide_does_the_self_test_truthfully_and_the_round_goes_on(visit, broken, result):
    visitor, notices = visit(seats=2, fast=bool(broken)), []
    visitor.play_to_turn()
    hands, pile = visitor.hands(), visitor.layout.centre
    visitor.send(part=broken, failed=True)
    visitor.phone(c.SelfTest())
    visitor.click("run_test")
    visitor.until(
        lambda: not visitor.party.view.overlay, lambda: notices.append(visitor.party.view.overlay)
    )
    assert any(result in notice.text for notice in notices if isinstance(notice, NoticeScreen))
    assert (visitor.hands(), visitor.layout.centre) == (hands, pile)
    assert visitor.ends_right()


def test_the_stakes_stay_on_the_page_under_the_menu(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.press(1, 3.2)
    assert isinstance(visitor.party.view.overlay, MenuScreen)
    assert [seat["stakes"] for seat in visitor.scene["seats"]] == [2, 2, 2]
    visitor.click("close")
    assert visitor.party.view.overlay is None


# The guide's words


def test_nobody_is_offered_or_tries_a_knock_that_the_house_forbids(visit):
    visitor = visit(seats=2, seed=2)
    visitor.phone(c.SetOption("first_lap_knock", False))
    visitor.play_to_turn()
    assert visitor.offers == ["swap_three", "push"]
    visitor.click("push")
    assert visitor.ends_right() and visitor.told(e.Knocked)
    assert not visitor.told(e.Hinted)


def test_the_table_is_not_called_asleep_at_power_on(visit):
    visitor, said = visit(fast=False), set()
    visitor.wait(1)
    visitor.send(power=False)
    every(visitor.virtual.world.clock, 40, lambda: said.add(visitor.guide.advice.key))
    visitor.send(power=True)
    visitor.wait(2)
    assert said - {"starting"} == {"no_power", "welcome"}


def test_the_seats_of_an_unplugged_hub_swap_and_are_not_waited_for(visit):
    visitor = visit(seats=6)
    visitor.send(seat=5, sitter="person")
    visitor.click("join", "deal", "keep")
    visitor.send(part="hub1", failed=True)
    assert [seat["seat"] for seat in visitor.scene["seats"] if seat["cut"]] == [5, 6]
    visitor.until(lambda: visitor.offers)
    assert visitor.offers == ["swap_three", "plug_in"]
    visitor.click("swap_three")
    visitor.until(lambda: visitor.offers)
    assert visitor.guide.advice.title == "Seat 1: Your turn"
    assert visitor.guide.warning().startswith("The hub does not answer")


def test_the_only_person_ends_the_game_from_an_unplugged_hub(visit):
    visitor = visit(seats=5)
    visitor.send(seat=5, sitter="person")
    visitor.send(seat=1, sitter="computer")
    visitor.click("start", "deal")
    visitor.send(part="hub1", failed=True)
    visitor.send(offer="end_game")
    visitor.until(lambda: visitor.game.stage is Stage.LOBBY, limit=2)
