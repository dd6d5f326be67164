import pytest

from schnapp_table.rules.cards import parse_card
from schnapp_table.table.hints import Ask, Hint
from tests.scenarios.kitchen import HANDS, PILE, cards, in_order

NEW_PILE = "luft-made luft-fee feuer-gnom"


@pytest.fixture
def duel(kitchen):
    return kitchen().deal({1: HANDS[1], 2: HANDS[2]})


def test_a_hand_is_put_down_and_picked_up(table):
    for card in HANDS[1].split():
        table.put(card, "seat1", then=2)
    table.lift(*HANDS[1].split())
    assert table.turn == 1 and not table.told("hint")


def test_lay_on_top_then_take(table):
    table.put("feuer-made", "centre1")
    assert table.turn == 1
    table.lift("luft-fuchs")
    assert table.table.leds == {2}
    assert table.final_hand(1) == cards("luft-fuchs feuer-maus luft-wiesel")


def test_centre_cards_are_lifted_nudged_and_rearranged(table):
    table.lift("luft-fuchs", then=2)
    table.put("luft-fuchs", "centre1", "centre2", then=5)
    table.lift(*PILE.split())
    table.lay("erde-pulp luft-fuchs wasser-element")
    assert [str(card) for card in table.screen.pile][:2] == ["erde-pulp", "luft-fuchs"]
    assert len(table.told("turn")) == 1 and not table.told("hint")


def test_a_card_is_waved_over_an_empty_slot(table):
    table.lift("luft-fuchs")
    table.passes("feuer-made", "centre1", 0.09)
    assert len(table.told("turn")) == 1


def test_three_are_swapped_one_at_a_time(table):
    for give, take in zip(HANDS[1].split(), PILE.split(), strict=True):
        table.swap(give, take, then=1.5)
    assert (table.turn, table.pile, table.told("hint")) == (2, cards(HANDS[1]), [])
    assert table.final_hand(1) == cards(PILE)


def test_the_mover_puts_things_back(table):
    table.swap("feuer-made", "luft-fuchs", then=5)
    table.swap("luft-fuchs", "feuer-made")
    assert table.turn == 1 and table.told("undo")[0]["what"] == "swap"


def test_the_mover_swaps_another_card_instead(table):
    table.swap("feuer-made", "luft-fuchs")
    table.swap("feuer-maus", "feuer-made")
    assert table.turn == 2 and not table.told("undo")
    assert table.final_hand(1) == cards("feuer-made luft-fuchs luft-wiesel")


def test_a_swap_closes_when_another_seat_moves(table):
    table.swap("feuer-made", "luft-fuchs")
    table.hold(2, then=3)
    table.swap("luft-fuchs", "feuer-made")
    assert table.moves == ["swap 1", "push 2", "(push 3)", "swap 1"]


def test_the_rest_of_three_still_belongs_to_the_swap_after_the_next_seat_has_pressed(table):
    table.swap("feuer-made", "luft-fuchs")
    table.hold(2, then=0.3)
    table.swap("feuer-maus", "erde-pulp")
    table.swap("luft-wiesel", "wasser-element")
    assert (table.turn, table.told("swap")[-1]["gave"]) == (3, cards(HANDS[1]))
    assert table.final_hand(1) == cards(PILE)


def test_the_pushes_that_a_swap_implied_are_taken_back_with_it(table):
    table.swap("luft-maus", "luft-fuchs")
    table.swap("luft-fuchs", "luft-maus")
    assert table.turn == 1
    table.hold(1)
    assert (table.turn, table.screen.pile_due) == (2, False)


def test_the_led_moves_at_once_and_the_card_is_named_when_it_has_rested(table):
    table.swap("feuer-made", "luft-fuchs", then=0.4)
    assert (table.table.leds, table.moves) == ({2}, []) and "feuer-made" not in table.pile
    table.wait(0.6)
    assert table.moves == ["swap 1"] and "feuer-made" in table.pile


def test_a_held_card_is_heard_in_an_empty_slot_and_the_led_comes_back(table):
    table.lift("luft-fuchs")
    table.passes("feuer-made", "centre1", 0.6)
    table.put("luft-fuchs", "centre1")
    assert (table.turn, table.moves, table.unsure, table.told("undo")) == (1, [], [], [])


def test_a_held_card_voids_no_press(table):
    table.put("feuer-made", "centre1", then=0.1)
    table.press(1, then=0.2)
    table.lift("feuer-made", then=1)
    assert table.moves == ["knock 1"]


def test_two_cards_on_one_slot_with_another_empty_is_no_finished_swap(table):
    table.lift("luft-fuchs")
    table.put("feuer-made", "centre2", then=4)
    assert (table.turn, table.moves, table.hint) == (1, [], Hint(Ask.SPREAD, slot=2))
    table.put("feuer-made", "centre1", then=1)
    assert table.moves == ["swap 1"]


def test_two_cards_are_swapped_and_one_is_put_back(table):
    table.swap("feuer-made", "luft-fuchs")
    table.swap("feuer-maus", "erde-pulp", then=2.5)
    assert table.hint is None
    table.wait(1)
    assert (table.hint.ask, table.hint.seat) == (Ask.ONE_OR_THREE, 1)
    table.swap("erde-pulp", "feuer-maus")
    assert (table.turn, table.hint) == (2, None)
    assert table.final_hand(1) == cards("luft-fuchs feuer-maus luft-wiesel")


def test_two_cards_are_swapped_and_people_play_on(table):
    table.swap("feuer-made", "luft-fuchs")
    table.swap("feuer-maus", "erde-pulp", then=4)
    table.hold(2)
    assert (table.turn, table.hint) == (3, None)
    assert table.final_hand(1) == cards("luft-fuchs erde-pulp luft-wiesel")


def test_a_card_from_the_stock_is_not_named(table):
    table.put("luft-fee", "centre2", then=3.5)
    assert table.hint == Hint(Ask.TAKE_AWAY, slot=2)
    table.lift("luft-fee")
    assert (table.turn, table.hint, table.unsure) == (1, None, [])


def test_people_play_on_past_a_card_from_the_stock_and_are_asked_to_show(table):
    table.swap("luft-fee", "luft-fuchs", then=4)
    table.swap("wasser-fee", "luft-fee", then=4)
    table.knock_and_push()
    assert not table.verdict and table.called
    table.show(1, HANDS[1])
    table.show(2, "luft-fee wasser-gnom erde-made")
    table.show(3, HANDS[3])
    assert table.verdict["hands"]["2"] == cards("luft-fee wasser-gnom erde-made")


def test_a_player_holds_a_centre_card_and_thinks(table):
    table.lift("luft-fuchs", then=9.5)
    assert table.hint is None
    table.wait(1.5)
    assert "Air Fox" in table.told("hint")[0]["text"]


def test_a_centre_card_lies_on_the_movers_pad_and_a_card_is_asked_for(table):
    table.put("luft-fuchs", "seat1", then=4)
    assert table.hint == Hint(Ask.LAY_A_CARD, seat=1)
    table.put("feuer-made", "centre1", then=1)
    assert (table.moves, table.unsure, table.hint) == (["swap 1"], [], None)


def test_a_card_rests_at_the_wrong_seat_and_play_goes_on(table):
    table.put("feuer-made", "seat2", then=2.5)
    assert table.hint is None
    table.wait(2.5)
    assert (table.hint, table.unsure) == (Hint(Ask.STRAY_CARD, seat=2), [1, 2])
    table.hold(1)
    assert table.turn == 2


def test_a_phone_lies_in_the_centre_and_is_not_stored(kitchen, tmp_path):
    table = kitchen().deal()
    table.put("tag:04C0FFEE123456", "centre2", then=5)
    table.swap("feuer-made", "luft-fuchs")
    table.knock_and_push()
    assert table.verdict and not table.told("hint")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("state0/*") if path.is_file())
    assert stored and b"\xc0\xff\xee" not in stored and b"c0ffee" not in stored.lower()


def test_a_later_seats_swap_counts_at_once_and_the_others_have_pushed(table):
    table.swap("erde-made", "luft-fuchs")
    table.swap("luft-maus", "erde-made")
    assert (table.moves, table.turn) == (["(push 1)", "swap 2", "swap 3"], 1)
    assert table.final_hand(2) == cards("wasser-fee wasser-gnom luft-fuchs")
    assert table.verdict["hands"]["3"] == cards("erde-habicht erde-schlange erde-made")


def test_two_players_only_say_that_they_push(table):
    table.swap("luft-maus", "luft-fuchs")
    assert (table.moves, table.turn, table.hint) == (["(push 1)", "(push 2)", "swap 3"], 1, None)


def test_a_swap_out_of_turn_is_put_back(table):
    table.swap("erde-made", "luft-fuchs")
    table.swap("luft-fuchs", "erde-made")
    table.hold(1)
    assert (table.turn, table.pile) == (2, cards(PILE))


def test_the_next_swap_begins_while_the_push_is_still_held(table):
    table.lift("luft-fuchs")
    table.hold(1, then=0.3)
    table.put("erde-made", "centre1", then=1)
    assert table.turn == 3


@pytest.mark.parametrize("way_out", ["push", "put back"])
def test_with_two_players_a_spoken_push_looks_like_two_cards(duel, way_out):
    duel.swap("feuer-made", "luft-fuchs", then=2)
    duel.swap("feuer-maus", "erde-pulp", then=3.5)
    if way_out == "push":
        duel.hold(2)
    else:
        duel.swap("erde-pulp", "feuer-maus", then=3)
    assert duel.hint is None
    assert ("erde-pulp" in duel.final_hand(1)) == (way_out == "push")


def test_with_two_players_an_early_push_does_not_split_a_swap_of_three(duel):
    duel.swap("feuer-made", "luft-fuchs")
    duel.swap("feuer-maus", "erde-pulp")
    duel.hold(2, then=0.3)
    duel.swap("luft-wiesel", "wasser-element")
    assert (duel.turn, duel.hint) == (1, None)


def test_cards_go_round_after_a_swap_of_two_and_are_followed(table):
    table.swap("feuer-made", "luft-fuchs")
    table.swap("feuer-maus", "erde-pulp")
    table.swap("erde-made", "feuer-maus")
    table.swap("erde-pulp", "erde-made")
    assert table.final_hand(1) == cards("luft-fuchs erde-made luft-wiesel")


def test_after_a_round_of_pushes_three_new_cards_are_asked_for(table):
    for seat in (1, 2, 3):
        table.hold(seat)
    assert table.screen.pile_due and table.turn is None
    table.lift("luft-fuchs", "erde-pulp")
    table.put("luft-made", "centre1")
    table.put("feuer-gnom", "centre3", then=3.5)
    assert table.hint == Hint(Ask.REPLACE, card=parse_card("wasser-element"))
    table.swap("luft-fee", "wasser-element")
    assert (table.turn, table.pile, table.unsure) == (1, cards(NEW_PILE), [])


def test_a_new_pile_is_laid_on_top_of_the_old(table):
    table.lay(NEW_PILE)
    table.wait(3.5)
    assert table.hint.ask is Ask.OLD_PILE and "luft-fee" not in table.pile
    table.lift(*PILE.split(), then=1)
    assert (table.turn, table.pile) == (1, cards(NEW_PILE))


def test_the_new_pile_is_laid_before_the_last_push(table):
    table.hold(1)
    table.hold(2)
    table.lift(*PILE.split())
    table.lay(NEW_PILE)
    table.swap("feuer-made", "luft-fee")
    table.hold(3)
    assert table.moves == ["push 1", "push 2", "(push 3)", "new-pile", "swap 1"]
    assert table.turn == 2 and "luft-fee" in table.final_hand(1)


def test_a_hand_card_slips_into_the_new_pile(table):
    for seat in HANDS:
        table.hold(seat)
    table.swap("erde-made", "luft-fuchs")
    for give, take in zip(NEW_PILE.split(), ["erde-made", *PILE.split()[1:]], strict=True):
        table.swap(give, take)
    assert table.pile == cards(NEW_PILE)
    table.knock_and_push()
    assert 2 in table.show_when_called(HANDS)  # for all that the readers know, it kept the Air Fox
    assert table.scored == in_order(HANDS)


@pytest.mark.parametrize("pushed", [0, 1, 2])
def test_pushes_are_only_spoken_and_the_new_pile_is_laid_card_by_card(table, pushed):
    for seat in list(HANDS)[:pushed]:
        table.hold(seat)
    for give, take in zip(NEW_PILE.split(), PILE.split(), strict=True):
        table.swap(give, take)
    assert (table.turn, table.pile, table.unsure) == (1, cards(NEW_PILE), [])


def test_a_push_made_up_for_during_a_slow_swap_does_not_cost_that_seat_its_turn(table):
    """It looks just like the next player's early push."""
    table.swap("erde-made", "luft-fuchs")
    table.lift("erde-pulp")
    table.hold(1, then=2.5)
    table.put("luft-maus", "centre3", then=1)
    table.press(1)
    assert (table.screen.knocker, table.turn, table.hint) == (1, 2, None)


def test_with_two_players_a_late_push_counts_though_the_next_swap_has_begun(duel):
    duel.swap("feuer-made", "luft-fuchs", then=2)
    duel.swap("feuer-maus", "erde-pulp")
    duel.hold(2, then=1.2)
    duel.lift("wasser-element", then=1.2)
    duel.put("erde-made", "centre2", then=1)
    assert (duel.turn, duel.hint) == (1, None)


def test_a_whole_lap_goes_by_without_a_button(table):
    table.swap("erde-made", "luft-fuchs")
    table.swap("luft-maus", "erde-made")
    table.swap("feuer-made", "luft-maus")
    assert (table.turn, table.hint) == (2, None)
    assert table.final_hand(1) == cards("luft-maus feuer-maus luft-wiesel")


def test_a_stray_card_is_pointed_out_in_brisk_play_too(table):
    table.swap("feuer-made", "luft-fuchs")
    table.put("luft-fee", "seat2", then=1)
    table.swap("erde-made", "feuer-made", then=1.2)
    table.swap("luft-maus", "erde-made", then=1.2)
    assert table.hint == Hint(Ask.STRAY_CARD, seat=2)


def test_the_next_player_takes_the_new_card_at_once_and_both_may_have_to_show(table):
    table.swap("feuer-made", "luft-fuchs", then=0.4)
    table.swap("erde-made", "feuer-made")
    table.knock_and_push()
    table.wait(3)
    hands = {1: "luft-fuchs feuer-maus luft-wiesel", 2: "wasser-fee wasser-gnom feuer-made"}
    table.show_when_called(hands)
    assert table.scored == in_order(HANDS | hands)


def test_the_mover_puts_a_swap_of_three_back(table):
    table.lift(*PILE.split())
    table.lay(HANDS[1])
    table.wait(2)
    table.lift(*HANDS[1].split())
    table.lay(PILE)
    table.wait(1)
    assert table.turn == 1 and table.final_hand(1) == cards(HANDS[1])


def test_the_mover_takes_another_card_instead(table):
    table.swap("feuer-made", "luft-fuchs")
    table.swap("luft-fuchs", "erde-pulp")
    assert (table.turn, table.told("swap")[-1]["took"]) == (2, ["erde-pulp"])
    assert table.final_hand(1) == cards("erde-pulp feuer-maus luft-wiesel")


def test_the_rest_of_three_still_belongs_to_the_swap_after_the_next_seat_has_knocked(table):
    table.swap("feuer-made", "luft-fuchs")
    table.press(2, then=1.5)
    table.swap("feuer-maus", "erde-pulp", then=1.5)
    table.swap("luft-wiesel", "wasser-element", then=9)
    assert (table.turn, table.screen.knocker) == (3, 2)
    assert table.final_hand(1) == cards(PILE)


def test_a_held_card_over_a_full_slot_is_never_named(table):
    table.passes("wasser-fee", "centre2", 0.6)
    table.wait(4)
    assert (table.turn, table.unsure, table.told("hint")) == (1, [], [])
    assert not table.has_named("wasser-fee")


def test_another_seats_held_card_is_heard_in_the_slot_that_the_mover_has_emptied(table):
    table.lift("luft-fuchs")
    table.passes("luft-maus", "centre1", 0.6)
    table.put("feuer-made", "centre1", then=1)
    assert (table.moves, table.unsure) == (["swap 1"], []) and not table.has_named("luft-maus")


def test_people_play_on_with_a_new_pile_on_top_of_the_old(table):
    for seat in HANDS:
        table.hold(seat)
    table.lay(NEW_PILE)
    table.wait(4)
    table.swap("feuer-made", "luft-fee", then=4)
    assert table.turn == 2
    table.knock_and_push()
    hands = {**HANDS, 1: "luft-fee feuer-maus luft-wiesel"}
    table.show_when_called(hands)
    assert table.scored == in_order(hands)
