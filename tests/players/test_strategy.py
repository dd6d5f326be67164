import pytest

from schnapp_table.players.strategy import KNOCK, PUSH, Move, choose, keeps_packet
from schnapp_table.rules.games import GAME_OF_CARD, GAMES, parse_card
from tests.benchmarks.strategy import match

JUNK = "wasser-made erde-maus luft-schlange"


def cards(names):
    return frozenset(map(parse_card, names.split()))


def move(hand, pile, last_turn=False, may_knock=True):
    game = GAMES[GAME_OF_CARD[min(cards(hand))]]
    return choose(game, cards(hand), cards(pile), last_turn=last_turn, may_knock=may_knock)


def test_it_completes_a_flush():
    chosen = move("feuer-fee feuer-fuchs luft-pulp", "feuer-made erde-gnom wasser-element")
    assert chosen == Move(cards("luft-pulp"), cards("feuer-made"))


def test_it_takes_all_three_for_an_army():
    hand, pile = "feuer-fee feuer-fuchs luft-pulp", "feuer-made erde-made luft-made"
    assert move(hand, pile) == Move(cards(hand), cards(pile))


def test_it_knocks_on_a_flush_only_where_a_knock_is_allowed():
    flush = "feuer-fee feuer-fuchs feuer-maus"
    assert move(flush, JUNK) == KNOCK
    assert move(flush, JUNK, may_knock=False) == PUSH
    assert move(flush, JUNK, last_turn=True) == PUSH


def test_it_improves_a_low_flush_before_it_knocks():
    chosen = move("feuer-made feuer-maus feuer-fuchs", "feuer-pulp erde-maus luft-schlange")
    assert chosen == Move(cards("feuer-made"), cards("feuer-pulp"))


def test_the_dealer_keeps_a_good_packet():
    assert keeps_packet(GAMES["schnapp"], cards("feuer-fee feuer-fuchs luft-pulp"))
    assert not keeps_packet(GAMES["schnapp"], cards(JUNK))


def test_in_schwimmen_it_takes_a_schnauz_and_knocks_on_a_good_sum():
    hand = "herz-ass herz-koenig herz-7"
    assert move(hand, "herz-10 pik-7 karo-8") == Move(cards("herz-7"), cards("herz-10"))
    assert move(hand, "kreuz-10 pik-7 karo-8") == KNOCK
    assert move("herz-9 herz-8 pik-ass", "kreuz-10 pik-7 karo-7").knock is False


@pytest.mark.parametrize("game", GAMES)
def test_it_loses_clearly_less_often_than_a_plain_player(game):
    computer, plain = match(game, players=2, rounds=2000)
    assert computer < plain - 0.06
