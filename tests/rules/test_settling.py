import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Phase
from schnapp_table.rules.people import Person
from schnapp_table.rules.settling import judge
from schnapp_table.rules.verdict import Reason, Verdict
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, hands, started, swap
from tests.rules.test_hands import CIRCLE
from tests.store.logs import agreed, judged

ANN = log.Rename(1, "Ann")

# The verdict


def test_the_verdict_has_all_that_is_told_and_the_deal_passes_on():
    game = after(dealt(), ANN, *g.SCORED)
    stakes, pile = {1: 1, 2: 2, 3: 2}, hand(g.PILE)
    people = {1: Person(1, "Ann"), 2: Person(2), 3: Person(3)}
    told = Verdict(1, Reason.KNOCK, 3, hands(), pile, (1,), False, stakes, (), 4, None, people)
    assert (game.verdict, game.announced, game.last) == (told, False, log.Settle(told))
    assert (game.stakes, game.pot, game.dealer, game.round) == (stakes, 4, 1, 2)


def test_a_verdict_names_no_card_of_the_pile_that_lay_face_down():
    assert judge(dealt(face_up=False), hands()).pile == set()


@pytest.mark.parametrize(
    ("held", "reason", "losers"),
    [
        ((g.ONE, g.SCHNAPP, g.THREE), Reason.SCHNAPP, (1,)),
        ((g.ONE, g.ELEMENTS, g.THREE), Reason.SCHOEPFUNG, (1, 3)),
    ],
)
def test_the_hands_give_the_reason(held, reason, losers):
    verdict = judge(dealt(), hands(*held))
    assert (verdict.reason, verdict.losers) == (reason, losers)


def test_a_schoepfung_needs_no_other_hand():
    verdict = judge(dealt(), {2: hand(g.ELEMENTS)})
    assert (verdict.hands, verdict.losers) == (hands("", g.ELEMENTS, ""), (1, 3))


def test_the_dealer_loses_alone_with_a_schoepfung_that_was_dealt():
    game = after(dealt(pile=g.ELEMENTS, face_up=False), swap(1, g.ONE, g.ELEMENTS))
    verdict = judge(game, {1: hand(g.ELEMENTS)}, dealt_schoepfung=True)
    assert (verdict.reason, verdict.losers) == (Reason.DEALER_SCHOEPFUNG, (3,))
    assert verdict.pile == hand(g.ELEMENTS)


@pytest.mark.parametrize(
    ("moves", "seat"),
    [
        ((log.Knock(1), log.Push(2), swap(3, g.PILE, g.THREE)), 3),
        ((log.Knock(1), swap(2, g.PILE, g.TWO), log.Push(3)), None),
        ((log.Knock(1), log.Push(2), g.SWAP_3), None),
        ((exchange(3, g.PILE, g.THREE),), None),
    ],
)
def test_the_verdict_says_if_a_swap_of_three_was_the_last_move(moves, seat):
    assert judge(after(dealt(), *moves), hands()).swapped_three == seat


# Who pays


def test_a_swimmer_who_loses_is_out_and_does_not_deal():
    game = after(dealt(stakes=1), *g.SCORED)
    assert (game.out, game.pot, game.dealer) == ((1,), 3, 2)


def test_a_swimmer_pays_nothing_and_joins_those_who_are_out():
    game = after(started(4, stakes=1), log.Leave(2), log.BeginDeal(), log.Dealt(hand(g.PILE)))
    game = after(game, log.SetStakes(3, 1), agreed(3, 1))
    verdict = game.verdict
    assert (verdict.losers, verdict.out, verdict.pot) == ((1, 3), (1, 2), 4)
    assert verdict.stakes == game.stakes == dict.fromkeys((1, 2, 3, 4), 0)


def test_the_last_player_in_wins():
    assert after(dealt(2, stakes=1), judged(hands(g.ONE, g.TWO))).winner == 2


def test_nobody_loses_when_everyone_would_go_out():
    game = after(dealt(stakes=1), judged(hands(*CIRCLE)))
    assert (game.verdict.losers, game.verdict.spared, game.out, game.dealer) == ((), True, (), 1)


def test_who_sat_a_round_out_plays_the_next():
    game = after(started(), log.SitOut(1), log.BeginDeal(), log.Dealt(hand(g.PILE)), agreed(2))
    assert (game.verdict.hands.keys(), game.players, game.dealer) == ({2, 3}, (1, 2, 3), 1)


# Second thoughts


@pytest.mark.parametrize(("by_last_move", "left"), [(True, 1), (False, 2)])
def test_an_undo_takes_back_the_verdict_and_the_move_that_ended_the_round(by_last_move, left):
    moves = log.Push(1), g.TO_SCHNAPP
    game = after(dealt(), *moves, log.RoundOver(by_last_move), judged(hands()), log.Undo())
    assert (game.moves, game.over, game.verdict, game.announced) == (
        moves[:left],
        False,
        None,
        True,
    )
    assert (game.stakes, game.round) == (dealt().stakes, 1)


def test_a_verdict_that_comes_back_is_not_told_again():
    game = after(dealt(), *g.SCORED, log.BeginDeal(), log.Undo())
    assert game.verdict and game.announced


def test_people_say_who_pays_in_place_of_the_verdict():
    scored = after(dealt(), *g.SCORED, ANN)
    game = after(scored, agreed(3, 2, 1, 3))
    assert (game.verdict.reason, game.verdict.losers) == (Reason.AGREED, (1, 2, 3))
    assert (game.stakes, game.round, game.names) == ({1: 1, 2: 1, 3: 1}, 2, {1: "Ann"})
    assert after(game, log.Undo()).verdict == scored.verdict


def test_a_round_is_scored_again_from_what_everyone_shows():
    shown = after(dealt(), log.RoundOver(), log.Shown(2, hand(g.TWO)))
    assert shown.shown == {2: hand(g.TWO)}
    scored = after(shown, agreed(3), ANN)
    game = after(scored, log.Reopen())
    assert (game.over, game.shown, game.round, game.stakes) == (True, {}, 1, shown.stakes)
    assert (game.names, game.last) == ({1: "Ann"}, log.Reopen())
    assert after(game, log.Undo()).verdict == scored.verdict


def test_a_round_without_a_verdict_can_be_scored_until_the_next_ones_first_move():
    game = after(dealt(), g.SWAP_1, log.Unscored(), log.BeginDeal(), log.Dealt(hand(g.STOCK)))
    assert (game.round, game.moves, game.stakes) == (1, (), dealt().stakes)
    assert after(game, log.Reopen()).moves == (g.SWAP_1,)
    late = after(game, agreed(2))
    assert (late.phase, late.verdict.pile, late.round) == (Phase.GATHER, hand(g.PILE), 2)
    assert after(game, log.Push(game.turn)).last_round is None
