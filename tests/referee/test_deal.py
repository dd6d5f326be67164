"""From the lobby or a verdict to the first move."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.rules import log
from tests.referee.table import (
    ELEMENT,
    FOX,
    PADS,
    PULP,
    Table,
    asking,
    between_rounds,
    gathering,
    playing,
)
from tests.rules import games as g

ACCEPTED, REFUSED = e.Reply.ACCEPTED, e.Reply.REFUSED


def dealing(*hands, **how):
    table = gathering(**how)
    for seat, text in enumerate(hands, 1):
        table.show(seat, text)
    return table


def counts(table):
    return list(table.public.cards_read.values())


def test_people_join_leave_and_start():
    table = Table(stakes=5)
    table.hold(1, 1)
    assert (table.reply, table.state.lit, table.referee.focus) == ((1, REFUSED), {1}, Focus.CENTRE)
    table.press(2, 3, 3)
    assert table.reply == (3, ACCEPTED)
    table.hold(2)
    told = [e.Joined(1), e.Joined(2), e.Joined(3), e.Left(3), e.Started(2)]
    assert table.told(e.Joined, e.Left, e.Started) == told
    assert (table.game.stakes, table.state.lit) == ({1: 4, 2: 4}, {2})
    assert table.referee.focus is Focus.PADS


def test_a_seat_that_the_config_has_lost_leaves_the_lobby():
    assert Table([log.Lobby((1, 7))]).public.still_in == (1,)


def test_a_press_at_a_free_seat_asks_and_a_second_one_joins():
    table = dealing()
    table.press(4, then=5.5)
    table.press(4)
    assert (table.hint, table.public.still_in) == (Hint(Ask.JOIN_LATE, seat=4), (1, 2, 3))
    table.press(4)
    assert (table.hint, table.public.still_in, table.reply) == (None, (1, 2, 3, 4), (4, ACCEPTED))


def test_a_press_of_a_player_who_does_not_deal_is_refused():
    table = dealing()
    table.sends(c.SitOut(2))
    for seat in (1, 2):
        assert table.meaning(seat) is Action.NOTHING and table.reply == (seat, REFUSED)


def test_the_dealers_press_waits_for_the_pile_to_rest_and_then_names_it():
    table = dealing(g.ONE, g.TWO, g.THREE)
    table.lay(g.PILE, then=0.1)
    table.press(3, then=0.4)
    assert table.public.stage is Stage.DEAL
    table.wait(0.2)
    assert (table.pile, table.reply, table.moves) == (g.PILE, (3, ACCEPTED), "")


@pytest.mark.parametrize(
    ("hands", "kept"),
    [
        ((g.ONE, g.TWO, g.THREE), [3, 3, 3]),
        ((g.ONE, g.TWO, f"{g.THREE} {g.PILE}"), [3, 3, 6]),
        ((g.ONE, f"{g.TWO} {g.PILE}", g.THREE), [0, 0, 0]),
    ],
)
def test_the_dealers_press_forgets_nothing_if_it_comes_after_a_whole_deal(hands, kept):
    table = dealing(*hands)
    table.press(3)
    assert counts(table) == kept


def test_nothing_is_read_before_the_centre_is_cleared():
    table = between_rounds()
    table.put("luft-made", 2)
    assert table.meaning(1) is Action.NOTHING
    assert (table.reply, table.hint) == ((1, REFUSED), Hint(Ask.CLEAR_CENTRE))
    table.lift(g.PILE, then=1)
    assert table.public.stage is Stage.GATHER


@pytest.mark.parametrize(
    ("lies_there", "is_cleared"),
    [
        (g.STOCK, True),
        ("luft-fuchs luft-made luft-fee", True),
        ("luft-fuchs erde-pulp luft-made", False),
        ("luft-made luft-fee", False),
    ],
)
def test_the_centre_may_have_been_cleared_in_a_power_cut(lies_there, is_cleared):
    table = between_rounds()
    table.gather(then=0)
    table.lay(lies_there, then=0)
    table.restart(then=3)
    assert (table.public.stage is Stage.PLAY) is is_cleared


def test_the_last_pile_that_is_heard_again_starts_no_round():
    table = between_rounds()
    table.gather()
    table.lay(g.PILE, then=3)
    assert table.public.stage is Stage.GATHER


def test_without_a_centre_the_dealers_second_press_starts_play():
    table = dealing(readers=PADS)
    table.press(3, 3, then=3)
    assert (table.public.turn, table.game.pile) == (1, set())


def test_after_the_winner_a_press_opens_the_lobby_with_the_same_people():
    table = Table([*g.deal_of(2), log.Rename(2, "Bo"), log.Leave(1)])
    assert table.meaning(4) is Action.LOBBY
    assert (table.public.still_in, table.state.names) == ((1, 2), {2: "Bo"})


def test_each_card_that_rests_on_a_pad_is_ticked_and_only_the_counts_are_public():
    table = dealing(g.ONE)
    table.show(2, "erde-made", 0.2)
    table.lay(f"{FOX} {PULP}")
    assert (table.pile, counts(table), table.events) == ("? ?", [3, 0, 0], [e.CardRead(1)] * 3)


def test_play_begins_once_three_cards_have_rested_for_a_second():
    table = dealing(g.ONE, g.TWO, g.THREE)
    table.lay(f"{FOX} {ELEMENT}", then=5)
    table.put(PULP, "centre2", then=0.9)
    assert (table.public.stage, table.state.lit) == (Stage.DEAL, {3})
    table.wait(0.6)
    assert (table.public.turn, table.unsure, table.referee.focus) == (1, [], Focus.CENTRE)


def test_the_dealers_press_begins_the_round_anew_once():
    table = dealing(g.STOCK)
    assert (table.meaning(3), counts(table)) == (Action.BEGIN_DEAL, [0, 0, 0])
    table.show_all()
    assert (table.meaning(3), counts(table)) == (Action.NOTHING, [3, 3, 3])
    table.lay(g.PILE)
    assert table.unsure == []


@pytest.mark.parametrize("presses", [(), (1,)], ids=str)
def test_a_hand_that_lies_on_from_the_last_round_is_not_dealt(presses):
    table = between_rounds()
    table.put(g.TWO, 2)
    table.lift(g.PILE)
    table.press(*presses)
    table.deal({1: g.THREE, 3: g.STOCK}, g.FOUR)
    table.finish()
    assert table.called == [1, 2, 3]


def test_the_verdict_stays_up_until_the_next_deal_is_under_way():
    table = asking()
    table.gather(then=30)
    assert (table.public.stage, table.losers) == (Stage.GATHER, (1,))
    table.show(2, "luft-made")
    assert (table.public.stage, table.losers, counts(table)) == (Stage.DEAL, None, [0, 1, 0])


def test_the_last_cards_may_be_dealt_after_the_pile():
    table = dealing(g.ONE, "erde-made", g.THREE)
    table.lay(g.PILE)
    assert table.referee.focus is Focus.PADS
    table.show(2, "wasser-fee wasser-gnom")
    table.finish()
    assert table.has_scored()


def test_three_cards_that_only_rested_in_the_centre_cost_no_round():
    table = dealing(g.ONE)
    table.lay(g.PILE)
    table.lift(g.PILE, then=1)
    table.deal({2: g.TWO, 3: g.THREE}, g.STOCK)
    table.finish()
    assert table.has_scored() and not table.told(e.RoundVoid)


def test_a_strange_tag_is_pointed_out():
    table = dealing(g.ONE)
    table.put("tag:01", 2)
    assert table.hint == Hint(Ask.UNKNOWN_TAG, part="seat2")


def test_with_a_centre_reader_away_two_cards_stand_for_three():
    table = dealing(g.ONE, readers=(*CENTRE[:2], *PADS))
    table.lay(FOX, then=2)
    assert table.public.stage is Stage.DEAL
    table.lay(g.PILE)
    assert table.public.turn == 1


def test_after_an_undone_pile_the_cards_that_lie_there_start_nothing():
    table = playing()
    table.sends(c.Undo(), then=5)
    assert (table.public.stage, table.pile) == (Stage.DEAL, "? ? ?")


def test_after_the_shuffle_the_next_pile_may_be_the_last_one_again():
    table = asking()
    table.gather(then=1)
    table.press(1)
    table.lay(g.PILE, then=2)
    assert table.public.stage is Stage.PLAY


def test_no_round_begins_after_a_power_cut_while_the_last_hands_lie_open():
    table = between_rounds()
    table.lift(g.PILE, then=0)
    table.lay(g.STOCK, then=0)  # the pile as it really was, which a dead reader kept from the log
    table.lay_open({seat: " ".join(map(str, h)) for seat, h in table.game.verdict.hands.items()}, 0)
    table.restart(then=5)
    assert table.public.stage is Stage.GATHER


def test_after_a_power_cut_a_round_can_be_scored_that_the_table_has_missed():
    table = between_rounds()
    assert table.sends(c.ScoreNow())


@pytest.mark.parametrize("unheard", [PULP, f"{PULP} {ELEMENT}"])
def test_after_an_undo_play_goes_on_with_a_pile_that_is_never_heard_whole(unheard):
    table = playing(face_up=False)
    table.sends(c.Undo())
    table.lift(unheard)
    assert table.public.stage is Stage.DEAL
    table.swap("feuer-made", FOX)
    assert table.public.stage is Stage.PLAY


def test_a_card_that_a_lone_slot_hears_only_after_the_dealers_press_starts_play():
    table = gathering(readers=("centre1", *PADS))
    table.press(3, then=3)  # a phone has silenced the slot
    assert table.public.stage is Stage.DEAL
    table.put(FOX, "centre1", then=2)
    assert table.public.stage is Stage.DEAL  # it may be the deck
    table.wait(2)
    assert table.public.stage is Stage.PLAY


def test_a_pile_that_was_heard_whole_for_a_moment_after_the_deal_begins_a_round():
    table = gathering()
    table.show_all()
    table.lay(g.PILE, then=0.9)
    table.gather(then=16)
    assert table.hint == Hint(Ask.ROUND_OVER)


def test_so_does_most_of_a_pile_after_a_deal_to_those_seats_that_have_a_pad():
    table = gathering(readers=(*CENTRE, *PADS[1:]))
    table.show_all()
    table.lay(f"{FOX} {PULP}", then=3)
    table.gather(then=16)
    assert table.hint == Hint(Ask.ROUND_OVER)


@pytest.mark.parametrize("seat", [1, 3])
def test_a_press_begins_play_with_two_cards_of_the_pile(seat):
    table = gathering()
    table.lay(f"{FOX} {PULP}", then=2)
    table.press(seat)
    assert table.public.stage is Stage.PLAY


@pytest.mark.parametrize(("presses", "stage"), [((3,), Stage.PLAY), ((), Stage.DEAL)])
def test_after_the_shuffle_it_is_enough_that_one_seat_was_heard_in_the_deal(presses, stage):
    table = gathering()
    table.press(*presses)
    table.show(1, g.ONE)
    table.put(f"{FOX} {PULP}", "centre1", then=3)
    table.gather(then=6)
    assert table.public.stage is stage


def test_two_cards_that_have_lain_in_a_slot_each_were_a_pile_if_one_card_was_dealt():
    table = gathering()
    table.show(1, "feuer-made")
    table.lay(f"{FOX} {PULP}", then=3)
    table.gather(then=11)
    assert table.hint == Hint(Ask.ROUND_OVER)


@pytest.mark.parametrize(("stray", "seconds"), [("", 5), ("luft-gnom", 1.5)])
def test_a_deck_that_is_cut_in_the_centre_is_none(stray, seconds):
    table = between_rounds()
    table.gather(then=2)
    table.show(1, stray)
    table.lay("luft-made luft-fee", then=seconds)
    table.gather(then=11)
    assert table.hint is None and not table.public.turn


def test_where_all_have_pads_no_late_claim_keeps_the_next_dealer_waiting():
    table = gathering(readers=("centre1", *PADS))
    table.press(3, then=4)
    table.put(FOX, "centre1", then=4)
    table.show(1, g.ELEMENTS)
    for _ in range(30):
        table.wait(0 if table.losers else 0.5)
    table.gather(then=3)
    table.put(PULP, "centre1", then=1)
    table.press(table.public.dealer)
    assert table.public.stage is Stage.PLAY


def test_the_dealers_press_tells_a_pile_from_the_dark_that_has_two_cards_of_the_last():
    table = between_rounds()
    table.swap("luft-made", FOX, then=0)
    table.restart(then=3)
    table.press(1, then=2)
    assert table.public.stage is Stage.PLAY


def test_a_schoepfung_that_is_left_lying_after_its_verdict_does_not_cost_the_next_dealer():
    table = playing(g.ELEMENTS, g.TWO, g.THREE, pile=g.STOCK)
    assert table.losers == (2, 3)
    table.gather(then=1)
    table.lay(g.ELEMENTS, then=40)
    assert (table.game.stakes, table.hint) == ({1: 2, 2: 1, 3: 1}, Hint(Ask.DEALT_SCHOEPFUNG, 1))


def test_old_cards_do_not_make_up_for_those_that_a_failed_pad_has_missed():
    table = between_rounds()
    table.gather(then=2)
    table.put("wasser-fee wasser-gnom", 2, then=0.6)  # heard as the last hand is lifted off
    table.gather()
    table.show(2, "luft-made")
    table.fail("seat2")
    table.deal({1: g.THREE, 3: g.ONE}, g.PILE)
    assert table.unsure == [1, 2, 3]


def test_a_slot_that_stays_silent_gets_a_hint_and_is_no_end_of_the_round():
    table = gathering()
    table.lay(f"{FOX} {PULP}", then=4)
    assert (table.public.turn, table.hint) == (None, Hint(Ask.LAY_PILE))
    table.press(3, then=15)
    assert (table.public.turn, table.hint) == (1, Hint(Ask.LAY_PILE))
