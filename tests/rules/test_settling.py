import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Phase
from schnapp_table.rules.verdict import Reason, Verdict
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, started, swap


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        (started(), None),
        (dealt(), None),
        (after(dealt(), *g.LAST_LAP[:2]), None),
        (after(dealt(), *g.LAST_LAP), Reason.KNOCK),
        (after(dealt(), log.RoundOver()), Reason.KNOCK),
        (after(dealt(), log.Knock(1), g.TO_SCHNAPP, log.Push(3)), Reason.SCHNAPP),
        (after(dealt(g.SCHNAPP, g.TWO), log.Doubt((1,))), None),
        (after(dealt(g.ELEMENTS, g.TWO), log.Doubt((1,))), None),
        (after(dealt(g.ONE, g.ELEMENTS), log.Doubt((2,))), None),
        (after(dealt(g.ELEMENTS, g.TWO), log.Push(1), g.TO_SCHNAPP), Reason.SCHOEPFUNG),
        (dealt(g.ONE, g.ELEMENTS), Reason.DEALER_SCHOEPFUNG),
        (dealt(g.ONE, "", pile=g.ELEMENTS), Reason.DEALER_SCHOEPFUNG),
        (dealt(pile="feuer-element luft-element"), None),
        (after(dealt(pile=g.ELEMENTS), log.Push(1)), None),
    ],
)
def test_why_a_round_is_over(game, ending):
    assert game.ending is ending


def test_the_verdict_has_all_that_is_told():
    game = after(dealt(), *g.SCORED)
    hands = {1: hand(g.ONE), 2: hand(g.TWO), 3: hand(g.THREE)}
    stakes = {1: 1, 2: 2, 3: 2}
    told = Verdict(1, Reason.KNOCK, 3, hands, hand(g.PILE), (1,), False, stakes, (), 4)
    assert game.verdict == told
    assert (game.announced, game.cleared, game.last) == (False, False, log.Settle())
    assert (game.hands, game.pile) == (hands, hand(g.PILE))  # they may still lie on the table


def test_a_swimmer_pays_nothing_and_joins_those_who_are_out():
    game = after(started(4, stakes=1), log.Leave(2), log.BeginDeal(), log.Dealt(hand(g.PILE)))
    game = after(game, log.SetStakes(3, 1), log.Agree((3, 1)))
    verdict = game.verdict
    assert (verdict.losers, verdict.out, verdict.pot) == ((1, 3), (1, 2), 4)
    assert verdict.stakes == game.stakes == dict.fromkeys((1, 2, 3, 4), 0)


def test_who_sat_a_round_out_plays_the_next():
    game = after(started(), log.SitOut(1), log.BeginDeal(), log.Dealt(hand(g.PILE)))
    game = after(game, log.Agree((2,)))
    assert (game.players, game.dealer) == ((1, 2, 3), 1)


def test_a_schoepfung_needs_no_other_hand_and_shows_none_that_is_a_guess():
    game = dealt(g.ELEMENTS, g.TWO, f"{g.THREE} luft-made", "feuer-made")
    game = after(game, log.Doubt((2,)), log.RoundOver(), log.Settle())
    assert (game.verdict.reason, game.verdict.losers) == (Reason.SCHOEPFUNG, (2, 3, 4))
    assert game.verdict.hands == {1: hand(g.ELEMENTS), 2: set(), 3: set(), 4: hand("feuer-made")}
    assert game.last == log.Settle()


def test_a_schoepfung_that_is_only_a_guess_saves_nobody():
    game = dealt(g.ELEMENTS, g.TWO, g.THREE)
    assert after(game, log.Doubt((1,)), log.RoundOver()).ending is Reason.KNOCK


def test_the_dealer_loses_alone_with_a_schoepfung_that_is_found_to_have_been_dealt():
    settle = log.Settle(dealt_schoepfung=True)
    game = after(dealt(g.ONE, g.ELEMENTS), log.Push(1), settle)
    assert (game.verdict.reason, game.verdict.losers) == (Reason.DEALER_SCHOEPFUNG, (2,))
    assert game.last == settle


@pytest.mark.parametrize(
    ("moves", "seat"),
    [
        ((log.Knock(1), log.Push(2), swap(3, g.THREE, g.PILE)), 3),
        ((log.Knock(1), swap(2, g.TWO, g.PILE), log.Push(3)), None),
        ((log.Knock(1), log.Push(2), g.SWAP_3), None),
        ((exchange(3, g.THREE, g.PILE),), None),
    ],
)
def test_the_verdict_says_if_a_swap_of_three_was_the_last_move(moves, seat):
    assert after(dealt(), *moves, log.RoundOver(), log.Settle()).verdict.swapped_three == seat


def test_an_undo_takes_back_the_move_that_ended_the_round_and_no_doubt():
    game = after(dealt(), log.Push(1), g.TO_SCHNAPP, log.Doubt((3,)), log.RoundOver())
    assert game.last == log.RoundOver()
    game = after(game, log.Undo())
    assert (game.moves, game.over, game.unsure) == ((log.Push(1),), False, (3,))


def test_an_undo_takes_back_the_pile_of_a_round_that_ended_as_dealt():
    assert after(dealt(g.SCHNAPP, g.TWO), log.RoundOver(), log.Undo()).phase is Phase.DEAL


def test_an_undo_takes_back_no_step_that_did_not_end_the_round():
    assert after(dealt(), log.Push(1), log.RoundOver(), log.Undo()).moves == (log.Push(1),)
    game = after(dealt(g.SCHNAPP, g.TWO), log.SetStakes(1, 5), log.RoundOver(), log.Undo())
    assert game.stakes[1] == 5


def test_an_undone_verdict_is_not_told_again_and_shown_hands_are_asked_for_again():
    game = after(dealt(), *g.LAST_LAP, log.Shown(2, hand(g.TWO)), log.RoundOver(), log.Settle())
    game = after(game, log.Undo())
    assert (game.turn, game.unsure, game.verdict, game.announced) == (3, (2,), None, True)
    game = after(dealt(), *g.SCORED, log.Cleared(), log.BeginDeal(), log.Undo())
    assert game.verdict and game.announced


def test_people_say_who_pays_in_place_of_the_verdict():
    scored = after(dealt(), *g.SCORED, log.Rename(1, "Ann"))
    game = after(scored, log.Agree((3, 2, 1, 3)))
    assert (game.verdict.reason, game.verdict.losers) == (Reason.AGREED, (1, 2, 3))
    assert (game.stakes, game.round, game.names) == ({1: 1, 2: 1, 3: 1}, 2, {1: "Ann"})
    assert game.last == log.Agree((3, 2, 1, 3))
    assert after(game, log.Undo()).verdict == scored.verdict


def test_a_round_is_scored_again_from_what_everyone_shows():
    played = after(dealt(), log.Shown(2, hand(g.TWO)), g.SWAP_1, log.Undo())
    scored = after(played, log.Agree((3,)), log.Rename(1, "Ann"))
    game = after(scored, log.Reopen())
    assert (game.over, game.unsure, game.shown, game.restoring) == (True, (1, 2, 3), set(), False)
    assert (game.stakes, game.names, game.last) == (played.stakes, {1: "Ann"}, log.Reopen())
    assert after(game, log.Undo()).verdict == scored.verdict


def test_a_schoepfung_that_came_into_the_pile_unexplained_ends_nothing_by_itself():
    assert after(dealt(), g.exchange(None, g.ELEMENTS, g.PILE)).ending is None
