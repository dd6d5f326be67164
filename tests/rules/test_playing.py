import tracemalloc

import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Phase
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, swap

# The deal


def test_the_last_verdict_stands_and_can_be_changed_until_the_next_pile_lies():
    dealing = after(dealt(), *g.SCORED, log.BeginDeal())
    assert (dealing.phase, dealing.pile, dealing.last) == (Phase.DEAL, set(), log.BeginDeal())
    assert dealing.verdict and dealing.last_round
    game = after(dealing, log.Dealt(hand(g.STOCK)))
    assert (game.phase, game.verdict, game.last_round, game.turn) == (Phase.PLAY, None, None, 2)
    assert (game.pile, game.first_pile, game.face_up) == (hand(g.STOCK), hand(g.STOCK), set())


def test_turning_up_is_no_step_of_its_own():
    game = after(dealt(face_up=False), log.TurnUp(hand("erde-pulp")))
    assert (game.face_up, game.last) == (hand("erde-pulp"), log.Dealt(hand(g.PILE)))
    assert after(game, log.Undo()).face_up == set()


# Moves


def test_a_swap_moves_the_cards_and_the_turn():
    game = after(dealt(), g.SWAP_1)
    assert game.pile == hand("feuer-made wasser-element erde-pulp")
    assert (game.to_move, game.turns_taken, game.moves) == ((2, 3, 1), 1, (g.SWAP_1,))
    assert game.first_pile == hand(g.PILE)


def test_after_a_knock_everyone_else_has_one_turn():
    game = after(dealt(), log.Push(1), log.Knock(2))
    assert (game.to_move, game.pushes, game.lap_over, game.last_player) == ((3, 1), 0, False, 1)
    game = after(game, log.Push(3), log.Push(1))
    assert game.lap_over and not game.to_move
    assert (dealt().last_player, after(dealt(), log.Knock(1)).last_player) == (None, 3)


def test_a_house_rule_forbids_knocking_in_the_first_lap():
    game = after(dealt(first_lap_knock=False), log.Push(1), log.Push(2))
    assert not game.may_knock and after(game, log.Push(3)).may_knock


def test_a_new_pile_costs_nobody_a_turn():
    new = log.NewPile(hand(g.STOCK))
    game = after(dealt(), *g.ALL_PUSH, new)
    assert (game.pile, game.turn, game.pushes) == (new.pile, 1, 0)
    assert game.moves[-1] == game.last == new
    assert [getattr(move, "seat", None) for move in game.moves] == [1, 2, 3, None]


@pytest.mark.parametrize(
    "moves",
    [
        (log.Push(1), swap(2, "erde-made", "erde-pulp")),
        (log.Push(1), log.Push(2), log.Push(1)),  # people play on without the new pile
    ],
)
def test_the_count_of_pushes_starts_again(moves):
    game = after(dealt(2), *moves)
    if not game.pushes:
        game = after(game, log.Push(1))
    assert not game.pile_due and after(game, log.Push(2)).pile_due


def test_an_exchange_changes_the_pile_and_is_undone_with_the_move_before_it():
    more = exchange(1, "feuer-maus", "erde-pulp")
    game = after(dealt(), g.SWAP_1, more)
    assert (game.moves, game.turn, game.last) == ((g.SWAP_1, more), 2, g.SWAP_1)
    assert game.pile == hand("feuer-made feuer-maus wasser-element")
    assert after(game, log.Undo()).pile == after(game, log.TakeBack()).pile == hand(g.PILE)


def test_people_say_whose_turn_it_is():
    game = after(dealt(), log.Push(1))
    assert after(game, log.SetTurn(2)) is game
    game = after(game, log.SetTurn(1))
    assert (game.turn, game.turns_taken, game.pushes, game.last) == (1, 3, 0, log.SetTurn(1))
    game = after(game, log.RoundOver(), log.Shown(1, hand(g.ONE)), log.SetTurn(1))
    assert (game.to_move, game.shown) == ((1, 2, 3), {})


def test_a_rounds_memory_grows_in_step_with_its_moves():
    def bytes_a_swap(swaps):
        there_and_back = ("feuer-made", "luft-fuchs"), ("luft-fuchs", "feuer-made")
        moves = [swap(1 + n % 2, *there_and_back[n % 2]) for n in range(swaps)]
        tracemalloc.start()
        game = after(dealt(2), *moves)
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size / game.turns_taken

    assert bytes_a_swap(3000) < 1.2 * bytes_a_swap(300) < 1200


# A void round


def test_a_round_that_was_dealt_again_comes_back_and_names_stay():
    game = after(dealt(stakes=5), g.SWAP_1, log.Rename(1, "Ann"), log.DealAgain())
    assert (game.phase, game.round, game.dealer, game.names) == (Phase.GATHER, 1, 3, {1: "Ann"})
    assert (game.last, game.rules.stakes, game.pot) == (log.DealAgain(), 5, 3)
    game = after(game, log.Rename(1, "Bo"), log.Undo())
    assert (game.turn, game.face_up, game.names) == (2, hand(g.PILE), {1: "Bo"})


@pytest.mark.parametrize("steps", [(), g.SCORED])
def test_nothing_comes_back_once_cards_may_have_been_named(steps):
    game = after(dealt(), *steps, log.DealAgain(for_good=True))
    assert (game.phase, game.last, game.before, game.last_round) == (Phase.GATHER, None, None, None)
    assert bool(game.verdict) == bool(steps)
