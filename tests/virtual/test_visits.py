"""A person among computer players, through the chips."""

import re
from itertools import groupby

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Stage
from schnapp_table.sim.scripts import language as script
from schnapp_table.sim.table import play
from schnapp_table.sim.world import StackLimit
from tests.virtual.visitor import CARD


def test_the_guide_leads_through_a_game_and_the_download_replays_it(visit):
    visitor = visit(seats=2)
    visitor.play_to_turn()
    visitor.send(power=False)
    assert visitor.scene["guide"]["title"] == "The table is off"
    visitor.click("switch_on")
    visitor.until(lambda: "new_game" in visitor.offers, visitor.follow_guide, limit=900)
    visitor.click("new_game")
    assert visitor.table.state.showing(Stage.LOBBY)
    assert len(visitor.verdicts) >= 3
    assert visitor.replayed() == visitor.witnessed()


@pytest.mark.parametrize("seats", [2, 5])
def test_a_replay_meets_the_same_noise_at_the_same_moment(visit, seats):
    visitor = visit(seats=seats, fast=False)
    visitor.send(noise=60)
    visitor.play_to_verdict()
    text = visitor.script
    (noted,) = re.findall(r"# (\S+) the verdict", text)
    (replayed,) = (e["t"] for e in play(script.parse(text, "evening")) if e["event"] == "verdict")
    assert replayed == pytest.approx(float(noted), abs=0.002)


def test_the_download_replays_on_the_same_weak_readers(visit):
    weak = StackLimit(2, nearest=True)
    visitor = visit(seats=2, stack_limit=weak)
    visitor.play_to_verdict()
    assert visitor.virtual.world.stack_limit == weak
    assert script.parse(visitor.script, "evening").stack_limit == weak
    assert visitor.replayed() == visitor.witnessed()


def test_no_hidden_card_is_in_a_scene_or_the_download_before_the_verdict(visit):
    visitor = visit(seats=4)
    layout, known = visitor.layout, set()

    def look():
        known.update(map(str, [*layout.centre, *layout.held(1)]))
        if not visitor.game.verdict:
            assert visitor.named() | set(CARD.findall(visitor.script)) <= known
            visitor.follow_guide()

    visitor.until(lambda: visitor.verdicts, look)
    visitor.wait(0.2)
    hidden = {str(card) for cards in visitor.hands().values() for card in cards} - known
    assert hidden
    assert hidden <= visitor.named() & set(CARD.findall(visitor.script))


def test_a_person_cannot_get_at_a_computer_players_cards(visit):
    visitor = visit()
    visitor.play_to_turn()
    hands, named, script = visitor.hands(), visitor.named(), visitor.script
    for card in visitor.cards("hand2"):
        visitor.send(card=card["number"], to="hand1")
        visitor.swap(visitor.cards("hand1")[0], card)
    visitor.send(seat=2, sitter="person")
    visitor.phone(c.DealAgain())  # which an undo can take back
    assert visitor.hands() == hands
    assert visitor.named() == named
    assert visitor.script == script
    assert visitor.scene["seats"][1]["sitter"] == "computer"


@pytest.mark.parametrize("seats", [2, 3])
def test_two_cards_swapped_are_put_back_in_one_click(visit, seats):
    visitor = visit(seats=seats)
    visitor.play_to_turn()
    for mine, theirs in zip(visitor.cards("hand1")[:2], visitor.cards(*CENTRE), strict=False):
        visitor.swap(mine, theirs)
    visitor.wait(5)
    assert visitor.offers == ["swap_rest", "put_back"]
    visitor.click("put_back")
    assert visitor.ends_right()


def test_a_card_changed_with_the_stock_is_noticed_though_no_reader_sees_it(visit):
    visitor = visit()
    visitor.play_to_turn()
    hands = visitor.hands()
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("stock")[0])
    assert visitor.hands() != hands
    visitor.click("put_back")
    assert visitor.hands() == hands


def test_a_round_that_was_never_in_order_is_dealt_again(visit):
    visitor = visit(seats=2)
    visitor.click("join")
    visitor.click("deal")
    visitor.put(visitor.cards("stock")[0], "hand1")
    visitor.click("deal_again")
    assert visitor.ends_right()


def test_two_cards_swapped_in_the_dark_are_put_back(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.send(power=False)
    for mine, theirs in zip(visitor.cards("hand1")[:2], visitor.cards(*CENTRE), strict=False):
        visitor.swap(mine, theirs)
    visitor.send(power=True)
    visitor.click("put_back")
    assert visitor.ends_right()


def test_everyone_shows_when_a_hand_was_misread(visit):
    visitor = visit(seats=2)
    visitor.click("join")
    visitor.click("deal")
    visitor.put(visitor.cards("stock")[0], "seat2")
    card = visitor.layout.places["seat2"][-1]
    visitor.wait(0.8)
    visitor.layout.move(card, "stock")
    visitor.click("keep")
    assert visitor.ends_right()
    assert {seat for asked in visitor.told(e.ShowAsked) for seat in asked.seats} == {1, 2}


def test_a_seat_that_is_emptied_leaves_after_the_verdict(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.send(seat=3, sitter="empty")
    assert set(visitor.play_to_verdict().hands) == {1, 2, 3}
    visitor.until(lambda: visitor.table.state.showing(Stage.PLAY), visitor.follow_guide)
    assert set(visitor.hands()) == {1, 2}


def test_the_guide_does_not_flicker_while_hands_are_at_work(visit):
    visitor, titles = visit(), []
    visitor.click("join")

    def read():
        titles.append(visitor.guide.advice.title)
        visitor.follow_guide()

    visitor.until(lambda: "push" in visitor.offers, read)
    assert [title for title, _ in groupby(titles)] == [
        "Your deal",
        "Choose your packet",
        "Seat 2 is to move",
        "Seat 3 is to move",
    ]


def test_a_pad_that_is_unplugged_in_play_makes_no_muddle_of_a_sound_swap(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.send(part="seat2", failed=True)
    visitor.until(lambda: visitor.scene["guide"]["warning"])
    visitor.swap(visitor.cards("hand1")[0], visitor.cards("centre1")[0])
    said = set()
    visitor.until(lambda: visitor.game.turn == 3, lambda: said.add(visitor.guide.advice.key))
    assert "muddle" not in said
    assert visitor.ends_right()


def test_a_lone_person_is_told_what_each_verdict_means_to_them(visit):
    visitor, told = visit(), []
    while not (visitor.verdicts and 1 in visitor.verdicts[-1].out):
        lost = 1 in visitor.play_to_verdict().losers
        visitor.until(lambda: visitor.offers)
        guide, seat = visitor.scene["guide"], visitor.scene["seats"][0]
        assert (guide["title"] != "You are safe") == seat["loses"] == lost
        told += [f"{guide['title']}: {guide['text']}"] if lost else []
    for words, advice in zip(("You pay", "you swim", "You are out"), told, strict=True):
        assert words in advice


def test_the_person_to_move_is_the_one_whose_hand_a_phone_shows(visit):
    visitor = visit()
    visitor.send(seat=3, sitter="person")
    for seat in (3, 1):
        visitor.play_to_turn()
        assert [s["seat"] for s in visitor.scene["seats"] if s["near"]] == [seat]
        visitor.click("push")


def test_a_click_waits_for_a_computer_players_move(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.click("push")
    visitor.until(lambda: visitor.party.busy)
    assert "end_game" in visitor.scene["extras"]
    visitor.send(offer="end_game")
    visitor.until(lambda: "start" in visitor.offers, limit=20)


def test_a_computer_player_says_what_it_did(visit):
    visitor = visit()
    for offer in ("join", "deal", "keep"):
        visitor.click(offer)
    before = visitor.hands()[2]
    visitor.play_to_turn()
    assert visitor.scene["seats"][1]["note"] == f"swapped {len(before - visitor.hands()[2])}"


def test_only_the_dealer_can_turn_up_the_second_packet_by_hand(visit):
    visitor = visit(seats=2)
    visitor.click("join")
    visitor.click("deal")
    for card, slot in zip(visitor.cards("packet"), CENTRE, strict=True):
        assert "name" not in card
        visitor.send(card=card["number"], to=slot)
    assert visitor.ends_right()
    visitor.until(lambda: len(visitor.cards("packet")) == 3, visitor.follow_guide)
    assert not any(card["movable"] for card in visitor.cards("packet"))


def test_two_people_push_a_lap_and_lay_a_new_pile(visit):
    visitor = visit(seats=2)
    visitor.send(seat=2, sitter="person")
    visitor.play_to_turn()
    pile = visitor.layout.centre
    for offer in ("push", "push", "new_pile"):
        visitor.click(offer)
    assert visitor.scene["guide"]["title"] == "Seat 2: Your turn"
    assert pile.isdisjoint(visitor.game.pile)


def test_a_person_who_is_not_in_the_game_is_led_into_the_next(visit):
    visitor = visit()
    visitor.send(seat=1, sitter="empty")
    visitor.until(lambda: visitor.table.state.showing(Stage.PLAY))
    visitor.send(seat=1, sitter="person")
    visitor.until(lambda: visitor.verdicts)
    visitor.play_to_turn()
    assert set(visitor.hands()) == {1, 2, 3}


def test_messages_that_do_not_fit_change_nothing(visit):
    visitor = visit()
    visitor.until(lambda: "join" in visitor.offers and visitor.game.still_in == (2, 3))
    visitor.wait(2)
    before, top = (visitor.scene, visitor.script), visitor.cards("stock")[0]["number"]
    for message in (
        {},
        {"button": 4, "down": True},
        {"button": 1, "down": False},
        {"button": [1], "down": True},
        {"card": top, "to": "hand2"},
        {"card": top, "to": "floor"},
        {"card": top - 1, "to": "hand1"},
        {"offer": "knock"},
        {"card": top, "for": top},
        {"seat": 2, "sitter": "dog"},
        {"part": "seat4", "failed": True},
        {"noise": 101},
        {"power": True},
    ):
        visitor.send(**message)
    assert (visitor.scene, visitor.script) == before


@pytest.mark.parametrize("part", ["seat1", "seat2", "centre3", "hub1"])
def test_a_round_is_played_without_a_part_that_was_unplugged_before_the_deal(visit, part):
    visitor = visit(seats=5 if part == "hub1" else 2)
    visitor.click("join")
    visitor.send(part=part, failed=True)
    assert visitor.ends_right()
    assert visitor.virtual.world.failed == {part}


def test_a_round_needs_no_press_but_the_knock_the_last_move_and_pushes_that_no_swap_follows(visit):
    visitor = visit(seats=6)
    visitor.send(seat=1, sitter="computer")
    for _ in range(3):
        assert visitor.ends_right()
    visitor.until(lambda: visitor.layout.gathered)
    pushes = [push.inferred for push in visitor.told(e.Pushed)]
    knocks = len(visitor.told(e.Knocked))
    assert visitor.script.count(" down ") <= 2 * knocks + pushes.count(False)
    assert any(pushes)


def test_a_seat_without_a_button_ends_its_turn_at_a_table_that_sees_no_swaps(visit):
    visitor = visit(seats=5)
    visitor.click("join", "deal", "keep")
    for part in ("hub1", "centre2"):
        visitor.send(part=part, failed=True)
    assert visitor.ends_right()


def test_computer_players_push_where_the_house_has_switched_the_hold_off(visit):
    visitor = visit()
    visitor.phone(c.SetOption("hold", 0.0))
    visitor.play_to_turn()
    visitor.click("push")
    assert (visitor.game.turn, visitor.game.knocker) == (2, None)
    assert visitor.ends_right()


@pytest.mark.parametrize("command", [c.DealAgain(), c.NewGame(), c.ScoreNow(), c.Rename(2, "Ida")])
def test_a_phones_command_in_the_middle_of_a_computers_swap(visit, command):
    visitor = visit()
    visitor.click("join", "deal", "keep")
    visitor.until(lambda: len(visitor.layout.centre) < 3)
    visitor.phone(command)
    assert e.Obeyed(command) in visitor.events
    assert visitor.ends_right()


def test_a_round_that_the_table_cannot_follow_has_a_last_resort(visit):
    visitor = visit()
    visitor.play_to_turn()
    visitor.party.computers.plan = lambda: None  # whatever the cause, nobody moves
    visitor.click("push")
    visitor.until(lambda: visitor.offers, limit=30)
    assert visitor.offers == ["score_now", "deal_again"]
    del visitor.party.computers.plan
    visitor.click("score_now")
    assert visitor.ends_right()
