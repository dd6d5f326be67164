from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from schnapp_table.errors import InputError
from schnapp_table.present.explain import explain_showdown, explain_verdict
from schnapp_table.rules import log
from schnapp_table.rules.games import GAMES, game_of, parse_card
from schnapp_table.rules.settling import judge
from schnapp_table.rules.steps import IllegalStep, is_legal, replay
from tests.rules import second_reading as second

USUAL = GAMES["schwimmen"].usual
FEUERS, TIES = ("all-pay", "lowest-pays", "off"), ("all-pay", "by-suit")

ACES, SCHNAUZ = "kreuz-ass pik-ass karo-ass", "herz-ass herz-koenig herz-10"
OTHER_SCHNAUZ = "pik-ass pik-dame pik-bube"
CLUBS_19, HEARTS_19 = "kreuz-10 kreuz-9 karo-7", "herz-dame herz-9 pik-7"
EIGHTS, KINGS = "kreuz-8 pik-8 karo-8", "kreuz-koenig pik-koenig karo-koenig"


def cards(names):
    return frozenset(map(parse_card, names.split() if isinstance(names, str) else names))


def in_play(players, stakes=3, **rules):
    start = log.Start(players, replace(USUAL, stakes=stakes, **rules))
    return replay(
        [log.Lobby(tuple(range(1, players + 1))), start, log.BeginDeal(), log.Dealt(cards(""))]
    )


def verdict_on(*hands, **rules):
    shown = {seat: cards(hand) for seat, hand in enumerate(hands, 1) if hand}
    return judge(in_play(len(hands), **rules), shown)


@pytest.mark.parametrize("feuer", FEUERS)
def test_all_4960_hands_agree_with_the_second_reading(feuer):
    game, counts = game_of(replace(USUAL, feuer=feuer)), Counter()
    assert sorted(map(str, game.deck)) == sorted(second.PACK)
    for names in combinations(second.PACK, 3):
        hand, (kind, points) = cards(names), second.valued(names, feuer)
        assert (game.kind(hand), game.points(hand)) == (kind, points)
        assert game.ends_round(hand) == (points >= 31) and not game.costs_the_dealer(hand)
        counts[kind] += 1
    aces = 4 * (feuer != "off")
    assert (
        +Counter({"points": 4904, "schnauz": 24, "three-of-a-kind": 32 - aces, "feuer": aces})
        == counts
    )


def lucky_deal(dice):
    """From a few ranks only, so that ties and the rare hands are common."""
    ranks = dice.choice([second.RANKS, second.RANKS[5:], second.RANKS[3:], ["7", "ass"]])
    stock = dice.sample(pool := [c for c in second.PACK if c.split("-")[1] in ranks], len(pool))
    if dice.random() < 0.4:
        stock.sort(key=lambda card: card.split("-")[dice.random() < 0.9 and len(ranks) == 3])
    seats = range(dice.randint(2, min(8, len(stock) // 3)))
    return {seat + 1: stock[3 * seat : 3 * seat + 3] for seat in seats}


@pytest.mark.parametrize(("feuer", "ties"), list(product(FEUERS, TIES)))
def test_seeded_showdowns_agree_with_the_second_reading(feuer, ties):
    dice, seen = Random(f"{feuer} {ties}"), Counter()
    games = {players: in_play(players, feuer=feuer, ties=ties) for players in range(2, 9)}
    for _ in range(1500):
        hands = lucky_deal(dice)
        verdict = judge(games[len(hands)], {seat: cards(hand) for seat, hand in hands.items()})
        assert (verdict.reason, list(verdict.losers)) == second.showdown(hands, feuer, ties), hands
        assert explain_verdict(verdict, "de").sentences
        seen[verdict.reason, len(verdict.losers) > 1] += 1
    assert seen["knock", True] and seen["schnauz", False]
    assert bool(seen["feuer", False]) == (feuer != "off")


@pytest.mark.parametrize(
    ("hands", "rules", "words"),
    [
        ((CLUBS_19, EIGHTS), {}, "Seat 1 pays with 19. Next lowest is seat 2 with 30.5."),
        ((CLUBS_19, HEARTS_19), {}, "Seats 1 and 2 pay with 19. It is a tie at 19."),
        (
            (CLUBS_19, HEARTS_19),
            {"ties": "by-suit"},
            "Seat 2 pays with 19. A tie at 19, but Clubs goes before Hearts.",
        ),
        (
            (EIGHTS, KINGS),
            {"ties": "by-suit"},
            "Seat 1 pays with 30.5. A tie at 30.5, but King goes before 8.",
        ),
        (
            (CLUBS_19, HEARTS_19),
            {"stakes": 0},
            "Nobody loses. Everyone would be out. It is a tie at 19.",
        ),
        (
            (SCHNAUZ, KINGS),
            {"stakes": 0},
            "Seat 2 is out with 30.5. Seat 1 has Schnauz, 31 points.",
        ),
        (
            (SCHNAUZ, OTHER_SCHNAUZ),
            {"ties": "by-suit"},
            "Nobody loses. Everyone has Schnauz, so everyone is safe.",
        ),
        (
            (ACES, SCHNAUZ, ""),
            {},
            "Seats 2 and 3 pay. Seat 1 has Feuer, three aces: everyone else loses.",
        ),
        (
            (ACES, SCHNAUZ),
            {"feuer": "lowest-pays"},
            "Seat 2 pays with 31. Seat 1 has Feuer, three aces. Seat 2 has Schnauz, 31 points.",
        ),
        (
            (ACES, SCHNAUZ),
            {"feuer": "off"},
            "Seat 1 pays with 30.5. Seat 2 has Schnauz, 31 points.",
        ),
    ],
)
def test_a_verdict_is_explained_by_the_rules_that_it_was_given_under(hands, rules, words):
    headline, sentences = explain_verdict(verdict_on(*hands, **rules), "en")
    assert f"{headline}. {' '.join(sentences)}" == words


@pytest.mark.parametrize(
    ("language", "spoken", "words"),
    [
        ("de", False, "Anna zahlt mit 30,5"),
        ("de", True, "Anna zahlt mit 30 einhalb"),
        ("en", True, "Anna pays with 30 and a half"),
    ],
)
def test_half_a_point_is_written_and_spoken_as_people_do(language, spoken, words):
    verdict = verdict_on(EIGHTS, SCHNAUZ)
    assert explain_verdict(verdict, language, {1: "Anna"}, spoken=spoken).headline == words


def test_beside_feuer_the_other_hands_are_needed_only_where_the_lowest_pays():
    assert verdict_on(ACES, "", "").losers == (2, 3)
    with pytest.raises(IllegalStep):
        verdict_on(ACES, SCHNAUZ, "", feuer="lowest-pays")


def test_nobody_knocks_in_the_first_lap_unless_the_table_has_missed_it():
    game = in_play(2)
    assert not is_legal([log.Knock(1)], game)
    assert is_legal([log.FirstLapOver(), log.Knock(1)], game)


@pytest.mark.parametrize(
    "text",
    ["pik-dame", "SPADES-queen", "Grün-Ober", "gruen-ober", "Queen of Spades", "leaves-dame"],
)
def test_a_card_is_read_in_either_pattern_and_language(text):
    assert str(parse_card(text)) == "pik-dame"


def test_a_card_of_the_other_game_is_named_as_such():
    with pytest.raises(InputError, match="card of Schnapp; that takes --game schnapp"):
        parse_card("feuer-fuchs", "schwimmen")


def test_a_house_may_compare_only_the_two_cards_of_a_pair():
    hands = {
        1: cards("feuer-fuchs feuer-habicht luft-made"),
        2: cards("wasser-schlange wasser-maus erde-pulp"),
    }
    assert GAMES["schnapp"].losers(hands) == (1,)
    assert explain_showdown(game_of(log.HouseRules(pairs="two-cards")), hands, "en") == (
        "Seat 2 pays",
        (
            "Seats 1 and 2 have a pair.",
            "Only the two of the suit count.",
            "Fox beats Snake, Hawk beats Mouse: 2:0 for seat 1.",
        ),
    )
