import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from tests.rules import games as g
from tests.rules.games import after, dealt, hand, started

NAMED = log.Rename(1, "Ann")


def one_is_out():
    game = after(dealt(stakes=1), *g.SCORED)
    assert game.out == (1,)
    return game


def test_people_come_go_and_change_seats_in_the_lobby():
    game = after(Game(), log.Join(8), log.Join(1), log.Join(2), NAMED)
    assert list(game.stakes.items()) == [(1, 0), (2, 0), (8, 0)]
    game = after(game, log.Leave(2), log.MoveSeat(1, 3))
    assert (game.stakes, game.names, game.last) == ({3: 0, 8: 0}, {3: "Ann"}, None)


@pytest.mark.parametrize(("ante", "left"), [(0, 3), (2, 1), (3, 0)])
def test_the_ante_goes_into_the_pot(ante, left):
    game = started(2, ante=ante)
    assert (game.stakes, game.pot, game.rules.ante) == ({1: left, 2: left}, 2 * ante, ante)
    assert game.phase is Phase.GATHER


def test_a_new_game_knows_the_names():
    game = after(Game(), log.Lobby((1, 2), {1: "Ann"}), log.Start(2, log.HouseRules()))
    assert game.names == {1: "Ann"}


def test_a_leavers_stakes_go_into_the_pot_and_the_round_is_dealt_again():
    game = after(dealt(), log.Leave(3))
    assert (game.phase, game.pot, game.out, game.dealer) == (Phase.GATHER, 5, (3,), 1)


def test_an_empty_name_gives_the_seat_its_number_back():
    assert after(Game(), NAMED, log.Rename(8, "Bo"), log.Rename(1, "")).names == {8: "Bo"}


def test_a_late_comer_gets_as_many_stakes_as_the_poorest_player_still_in():
    game = after(one_is_out(), log.SetStakes(2, 3), log.SetStakes(3, 2))
    joined = after(game, log.Join(1))
    assert (joined.stakes, joined.out, joined.pot) == ({1: 2, 2: 3, 3: 2}, (), game.pot)
    assert joined.last == log.Join(1) and after(game, log.Join(4)).out == (1,)


def test_who_joins_or_sits_out_during_the_deal_does_not_end_it():
    game = after(started(), log.BeginDeal(), log.Join(4), log.SitOut(3))
    assert game.players == (1, 2, 4)
    assert (game.phase, game.dealer, game.last) == (Phase.DEAL, 4, log.SitOut(3))


def test_a_player_sits_out_and_takes_part_after_all():
    assert after(started(), log.SitOut(1)).players == (2, 3)
    assert after(started(), log.SitOut(1), log.SitOut(1)).players == (1, 2, 3)


def test_to_sit_out_in_play_voids_the_round():
    game = after(dealt(), log.SitOut(1))
    assert (game.phase, game.round, game.dealer) == (Phase.GATHER, 1, 3)
    assert (game.players, game.last) == ((2, 3), log.SitOut(1))


def test_who_sits_out_leaves_without_disturbing_the_round():
    game = after(started(), log.SitOut(1), log.BeginDeal(), log.Leave(1))
    assert (game.phase, game.out, game.sitting_out) == (Phase.DEAL, (1,), frozenset())
    assert (game.stakes[1], game.pot, game.last) == (0, 5, log.Leave(1))


def test_nobody_sits_out_once_only_one_other_is_left():
    game = after(started(), log.SitOut(1), log.Leave(2))
    assert (game.players, game.last) == ((1, 3), log.Leave(2))
    assert after(started(4), log.SitOut(1), log.Leave(2)).players == (3, 4)


def test_the_last_player_left_has_won():
    game = after(started(2), log.Leave(1))
    assert (game.winner, game.announced, game.sitting_out) == (2, False, frozenset())
    assert after(game, log.Announced()).announced and started(2).winner is None


def test_a_player_moves_with_stakes_name_and_deal():
    game = after(started(), log.Rename(3, "Cy"), log.SetStakes(3, 1), log.MoveSeat(3, 8))
    assert (game.stakes, game.names, game.dealer) == ({1: 2, 2: 2, 8: 1}, {8: "Cy"}, 8)
    assert after(game, log.Undo()).names == {3: "Cy"}


def test_the_deal_goes_with_the_dealer_past_other_seats():
    assert after(started(), log.Leave(1), log.Join(5), log.MoveSeat(3, 1)).dealer == 1


def test_a_player_who_moves_still_sits_out():
    game = after(started(4), log.SitOut(1), log.SitOut(2), log.MoveSeat(1, 5))
    assert (game.sitting_out, game.dealer) == ({2, 5}, 4)


def test_a_player_takes_the_seat_of_one_who_is_out():
    game = after(one_is_out(), NAMED, log.SetStakes(3, 2), log.MoveSeat(3, 1))
    assert (game.stakes, game.out, game.names, game.dealer) == ({1: 2, 2: 0}, (), {}, 2)


@pytest.mark.parametrize(("stakes", "pot"), [(0, 5), (3, 2), (9, 0)])
def test_corrected_stakes_come_from_the_pot_or_go_there(stakes, pot):
    game = after(dealt(), log.SetStakes(1, stakes))
    assert (game.stakes, game.pot, game.players) == ({1: stakes, 2: 2, 3: 2}, pot, (1, 2, 3))
    assert game.last == log.SetStakes(1, stakes)


@pytest.mark.parametrize("between", [(), g.SCORED[:-1], (log.DealAgain(),), (log.SetStakes(1, 6),)])
def test_stakes_that_are_corrected_back_leave_the_pot_as_it_was(between):
    assert after(dealt(), log.SetStakes(1, 9), *between, log.SetStakes(1, 2)).pot == dealt().pot


def test_corrected_stakes_bring_a_player_back_for_the_next_deal():
    back = log.SetStakes(1, 1)
    dealing = after(one_is_out(), log.BeginDeal())
    assert after(dealing, back).players == (1, 2, 3)
    playing = after(dealing, log.Dealt(hand(g.PILE)), back)
    assert (playing.still_in, playing.players) == ((1, 2, 3), (2, 3))
    assert after(started(2), log.Leave(1), back).phase is Phase.GATHER
