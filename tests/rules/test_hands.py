from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from schnapp_table.errors import InputError
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAMES, game_of, parse_card
from schnapp_table.rules.games.schnapp import DECK, Rank, Suit, kind_of
from schnapp_table.rules.house_rules import HouseRules
from tests.soak.books import SchnappRules

RULES = GAMES["schnapp"]
beats, points, worst_hands = RULES.beats, RULES.score, RULES.losers


def hand(text):
    return frozenset(map(parse_card, text.split()))


def losers(*hands):
    return worst_hands(dict(enumerate(map(hand, hands), start=1)))


CIRCLE = (
    "feuer-pulp feuer-gnom feuer-maus",
    "luft-gnom luft-fee luft-kobold",
    "wasser-element wasser-kobold wasser-schlange",
)
SCHNAPP = "erde-element erde-fee erde-gnom"


def test_all_hands_give_the_known_counts():
    counts = Counter(str(kind_of(frozenset(cards))) for cards in combinations(DECK, 3))
    assert counts == {
        "nothing": 5280,
        "pair": 7260,
        "flush": 636,
        "army": 40,
        "schnapp": 24,
        "schoepfung": 4,
    }


@pytest.mark.parametrize("text", ["feuer-fuchs", "Fire-Fox", " FEUER-fox "])
def test_a_card_is_read_in_any_case_and_either_language(text):
    assert parse_card(text) == Card(Suit.FEUER, Rank.FUCHS)


def test_a_misspelt_card_gets_the_nearest():
    with pytest.raises(InputError, match="did you mean feuer-fuchs"):
        parse_card("feuer-fuhcs")


def test_points_decide_and_not_the_highest_card():
    high = hand("feuer-fuchs feuer-habicht luft-made")
    low = hand("wasser-schlange wasser-maus erde-pulp")
    assert points(high, low) == (1, 2)
    assert beats(low, high) and not beats(high, low)


def test_two_flushes_tie_below_an_army_and_both_lose():
    assert losers(
        "feuer-kobold feuer-fuchs feuer-maus",
        "luft-gnom luft-fuchs luft-made",
        "feuer-schlange luft-schlange erde-schlange",
    ) == (1, 2)


def test_a_circle_loses_unless_it_beats_a_hand_outside():
    assert losers(*CIRCLE) == (1, 2, 3)
    assert losers(*CIRCLE, "erde-made erde-maus luft-made") == (4,)


def test_holders_of_schnapp_are_safe():
    other = "luft-element luft-pulp luft-fee"
    assert losers(SCHNAPP, other, "erde-pulp feuer-pulp wasser-pulp") == (3,)
    assert losers(SCHNAPP, other) == ()


def test_schoepfung_beats_everyone_even_schnapp():
    assert losers(SCHNAPP, "feuer-element luft-element wasser-element", CIRCLE[0]) == (1, 3)


def test_the_losers_are_the_smallest_groups_that_beat_nobody_outside():
    random = Random(1)
    by_suit = [[card for card in DECK if card.suit is s and card.rank < Rank.ELEMENT] for s in Suit]
    for _ in range(300):
        hands = {}
        for cards in by_suit:  # flushes only, since ties and circles need hands of one kind
            six = random.sample(cards, 6)
            hands |= {len(hands) + 1: frozenset(six[:3]), len(hands) + 2: frozenset(six[3:])}
        hands = dict(list(hands.items())[: random.randint(2, 8)])
        wins = {(a, b) for a, b in permutations(hands, 2) if beats(hands[a], hands[b])}
        groups = [set(g) for size in range(1, 9) for g in combinations(hands, size)]
        closed = [g for g in groups if not any(a in g and b not in g for a, b in wins)]
        smallest = [g for g in closed if not any(other < g for other in closed)]
        assert set(worst_hands(hands)) == set().union(*smallest)


def test_equal_ranks_give_no_point_and_equal_points_no_win():
    one, other = hand("feuer-fuchs feuer-maus luft-made"), hand("erde-fuchs erde-maus wasser-made")
    assert points(one, other) == (0, 0) and not beats(one, other)


def test_hands_of_different_sizes_cannot_be_compared():
    with pytest.raises(ValueError):
        points(hand(SCHNAPP), hand("feuer-fuchs feuer-maus"))


@pytest.mark.parametrize("pairs", ["three-cards", "two-cards"])
def test_seeded_showdowns_agree_with_the_soaks_own_books(pairs):
    random, game, books = Random(2), game_of(HouseRules(pairs=pairs)), SchnappRules(pairs)
    for _ in range(1500):
        cards = random.sample(DECK, 3 * random.randint(2, 8))
        hands = {seat: frozenset(cards[seat :: len(cards) // 3]) for seat in range(len(cards) // 3)}
        assert list(game.losers(hands)) == books.outcome(hands, dealer=1)[1]
