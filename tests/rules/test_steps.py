import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Phase
from schnapp_table.rules.steps import IllegalStep, apply, replay
from schnapp_table.rules.verdict import Reason
from tests.rules.test_hands import CIRCLE, SCHNAPP, hand

LOW = "erde-made luft-maus wasser-wiesel"
PILE = "erde-fuchs luft-habicht wasser-made"
ELEMENTS = "feuer-element luft-element wasser-element"


def dealt(*hands, pile=PILE, **rules):
    """The last seat deals, so seat 1 starts."""
    seats = tuple(range(1, len(hands) + 1))
    reads = [log.Read(c, seat) for seat, text in zip(seats, hands, strict=True) for c in hand(text)]
    start = log.Lobby(seats), log.Start(seats[-1], log.HouseRules(**rules)), log.BeginDeal()
    return replay([*start, *reads, log.TurnUp(), log.Dealt(hand(pile))])


def knocked(game):
    pushes = [log.Push(seat) for seat in game.players[1:]]
    return replay([log.Knock(1), *pushes, log.Settle()], game)


def test_the_ante_is_one_of_the_three_stakes():
    game = dealt(*CIRCLE)
    assert (game.stakes, game.pot) == ({1: 2, 2: 2, 3: 2}, 3)


def test_the_loser_pays_and_the_deal_passes_on():
    game = knocked(dealt(CIRCLE[0], LOW, CIRCLE[1]))
    assert (game.stakes, game.pot, game.dealer, game.round) == ({1: 2, 2: 1, 3: 2}, 4, 1, 2)


def test_a_swimmer_who_loses_is_out_and_does_not_deal():
    game = knocked(dealt(LOW, *CIRCLE[:2], stakes=1))
    assert (game.out, game.pot, game.dealer) == ((1,), 3, 2)


def test_the_last_player_in_wins():
    assert knocked(dealt(LOW, CIRCLE[0], stakes=1)).winner == 2


def test_nobody_loses_when_everyone_would_go_out():
    game = knocked(dealt(*CIRCLE, stakes=1))
    assert (game.verdict.losers, game.verdict.spared, game.out, game.dealer) == ((), True, (), 1)


@pytest.mark.parametrize(("own", "pile"), [(ELEMENTS, PILE), (LOW, ELEMENTS)])
def test_a_dealer_with_a_schoepfung_in_either_packet_loses_alone(own, pile):
    verdict = apply(dealt(SCHNAPP, CIRCLE[0], own, pile=pile), log.Settle()).verdict
    assert (verdict.reason, verdict.losers) == (Reason.DEALER_SCHOEPFUNG, (3,))


def test_a_schoepfung_that_the_dealer_swaps_for_counts_as_anyones():
    game = dealt(LOW, "feuer-element luft-element luft-fee", pile="erde-element luft-made erde-fee")
    swap = log.Swap(2, hand("luft-fee"), hand("erde-element"))
    verdict = replay([log.Push(1), swap, log.Settle()], game).verdict
    assert (verdict.reason, verdict.losers) == (Reason.SCHOEPFUNG, (1,))


@pytest.mark.parametrize(
    "steps",
    [
        [log.Push(2)],
        [log.Knock(1), log.Knock(2)],
        [log.Swap(1, hand("erde-made luft-maus"), hand("erde-fuchs"))],
        [log.Swap(1, hand("feuer-pulp"), hand("erde-fuchs"))],
        [log.Push(1), log.NewPile(hand("luft-fee luft-made erde-fee"))],
        [log.Push(1), log.Push(2), log.NewPile(hand("luft-fee luft-made erde-fuchs"))],
        [log.Push(1), log.Push(2), log.NewPile(hand("luft-fee luft-made feuer-pulp"))],
        [log.Knock(1), log.Push(2), log.Push(1)],
        [log.Settle()],
    ],
)
def test_the_last_of_these_steps_is_refused(steps):
    game = replay(steps[:-1], dealt(LOW, CIRCLE[0]))
    with pytest.raises(IllegalStep):
        apply(game, steps[-1])


def test_a_swap_restarts_the_count_of_pushes():
    swap = log.Swap(2, hand("feuer-maus"), hand("erde-fuchs"))
    game = replay([log.Push(1), swap, log.Push(1)], dealt(LOW, CIRCLE[0]))
    assert not game.pile_due
    assert apply(game, log.Push(2)).pile_due


def test_a_knock_restarts_the_count_of_pushes():
    game = replay([log.Push(1), log.Push(2), log.Knock(3), log.Push(1)], dealt(*CIRCLE))
    assert not game.pile_due


def test_people_play_on_without_the_new_pile_and_the_count_starts_again():
    game = replay([log.Push(1), log.Push(2), log.Push(1)], dealt(LOW, CIRCLE[0]))
    assert not game.pile_due
    assert apply(game, log.Push(2)).pile_due


def test_a_swap_of_two_is_followed():
    swap = log.Swap(1, hand("erde-made luft-maus"), hand("erde-fuchs luft-habicht"))
    game = apply(dealt(LOW, CIRCLE[0]), swap)
    assert game.hands[1] == hand("erde-fuchs luft-habicht wasser-wiesel")


def test_no_verdict_on_a_hand_that_is_in_doubt():
    game = apply(dealt(LOW, CIRCLE[0]), log.Doubt((1,)))
    with pytest.raises(IllegalStep):
        knocked(game)
    assert knocked(apply(game, log.Shown(1, hand(LOW)))).verdict.losers == (1,)


def test_a_house_rule_forbids_knocking_in_the_first_lap():
    game = apply(dealt(*CIRCLE, first_lap_knock=False), log.Push(1))
    assert not apply(game, log.Push(2)).may_knock
    assert replay([log.Push(2), log.Push(3)], game).may_knock


def test_undoing_a_verdict_returns_the_stake_and_the_last_move():
    game = apply(knocked(dealt(LOW, CIRCLE[0])), log.Undo())
    assert (game.phase, game.turn, game.stakes, game.round) == (Phase.PLAY, 2, {1: 2, 2: 2}, 1)


def test_a_leavers_stakes_go_into_the_pot_and_the_round_is_dealt_again():
    game = apply(dealt(*CIRCLE), log.Leave(3))
    assert (game.phase, game.pot, game.out, game.dealer, game.round) == (
        Phase.GATHER,
        5,
        (3,),
        1,
        1,
    )


def test_a_new_pile_is_nobodys_move():
    moves = log.Push(2), log.NewPile(hand(PILE)), None
    assert [log.mover(move) for move in moves] == [2, None, None]
