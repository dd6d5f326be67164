"""Whose is each card of the deal?"""

import pytest

from schnapp_table.referee.tracking.dealing import NOWHERE, read_deal, uncovered
from schnapp_table.rules.cards import parse_card
from tests.referee.scenes import lay
from tests.rules.games import ONE, STOCK, THREE, TWO, hand

FOX, MADE = "luft-fuchs", "feuer-made"
PAIR = "feuer-maus luft-wiesel"


def rest(text, seat, at=0.0):
    return [lay(name, seat, at, at + 1) for name in text.split()]


def brief(name, seat, seconds=0.4):
    return lay(name, seat, 5.0, 5.0 + seconds)


def read(*visits, hands=None, last_hands=None):
    return read_deal(hands or {}, last_hands or {}, visits, rest=0.5)


def owner(name, *visits, **known):
    return read(*visits, **known).owners.get(parse_card(name))


@pytest.mark.parametrize(
    ("visits", "seat", "contested"),
    [
        ([lay(FOX, 1, 0, 0.19)], None, set()),
        ([lay(FOX, 1, 0, 0.2)], 1, set()),
        # It is heard faintly, on top of other cards.
        ([*rest(PAIR, 1, -0.5), lay(FOX, 1, 0, 0.099)], None, set()),
        ([*rest(PAIR, 1, -0.5), lay(FOX, 1, 0, 0.1)], 1, set()),
        ([*rest(PAIR, 1, -0.5), lay(FOX, 1, 0, 0.19), lay(FOX, 2, 1, 1.19)], None, set()),
        ([*rest(PAIR, 1, -2), lay(FOX, 1, 0, 0.19)], None, set()),
        ([*rest(PAIR, 1, -0.5), *rest(MADE, 1, -2), lay(FOX, 1, 0, 0.19)], None, set()),
        ([*rest(MADE, 1, -0.5), lay(FOX, 1, 0, 0.19)], None, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 3, 3.5)], 2, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, NOWHERE, 3, 4)], None, set()),
        ([lay(FOX, 1, 0, 0.45), lay(FOX, 2, 3, 4)], 2, set()),
        ([lay(FOX, 1, 0, 0.3), lay(FOX, 2, 3, 3.4)], 2, {2}),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 3, 3.29)], 1, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 3, 3.31)], 1, {1}),
        ([lay(FOX, 1, 0, 2), lay(FOX, 1, 3, 3.4)], 1, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, NOWHERE, 3, 3.4)], 1, set()),
        # It lies across two readers.
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 0, 2.4)], 1, {1, 2}),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 0, 2.41)], 2, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, NOWHERE, 0, 2)], 1, {1}),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 1.89, 2.4)], 1, {1, 2}),
        ([lay(FOX, 1, 0, 2.25), lay(FOX, 2, 2.16, 2.66)], 2, set()),
        ([lay(FOX, 1, 0, 2), lay(FOX, 2, 0, 0.4)], 1, set()),
    ],
)
def test_a_card_belongs_to_the_seat_where_it_last_rested(visits, seat, contested):
    assert (owner(FOX, *visits), read(*visits).contested) == (seat, contested)


def test_what_was_read_earlier_holds_until_a_visit_tells_otherwise():
    hands = {1: hand(ONE)}
    assert owner(MADE, hands=hands) == owner(MADE, brief(MADE, 2, 0.25), hands=hands) == 1
    assert owner(MADE, brief(MADE, 1, 0.25), brief(MADE, 2, 0.28), hands=hands) == 2


def test_a_brief_visit_takes_a_card_from_a_seat_with_four_to_one_with_two():
    four, two = rest(f"{ONE} {FOX}", 1), rest("erde-made erde-maus", 2)
    reading = read(*four, *two, brief(FOX, 2))
    assert (reading.owners[parse_card(FOX)], reading.contested) == (2, set())
    assert owner(FOX, *four, *rest(TWO, 2), brief(FOX, 2)) == 1


def test_the_counts_follow_each_claim_that_is_granted():
    four, two = rest(f"{ONE} {FOX}", 1), rest("erde-made erde-maus", 2)
    claims = brief(MADE, 3, 0.35), brief(FOX, 2)
    assert (owner(FOX, *four, *two, *claims), owner(MADE, *four, *two, *claims)) == (2, 1)
    five, claims = [*four, *rest("luft-fee", 1)], (brief(FOX, 2), brief(MADE, 2, 0.35))
    assert (owner(MADE, *five, *claims), owner(MADE, *five, *two, *claims)) == (2, 1)
    assert owner(MADE, *five, *rest("erde-made", 2), *claims) == 2
    assert owner(MADE, *five, brief(FOX, 1, 0.45), claims[1]) == 2


def test_a_brief_card_that_nobody_else_has_is_one_too_many_here():
    assert owner(FOX, *rest(ONE, 1), brief(FOX, 1)) == 1
    assert owner(FOX, *rest(ONE, 1), brief(FOX, 1), brief(FOX, 2, 0.25)) == 2


@pytest.mark.parametrize(
    ("claims", "contested"),
    [
        ([(MADE, 2)], set()),
        ([(MADE, 2), ("erde-made", 1)], {1, 2}),
        ([(MADE, 2), ("erde-made", 3)], set()),
        ([(MADE, 2), ("erde-made", 3), ("luft-maus", 1)], {1, 2, 3}),
        ([(MADE, 2), ("erde-made", 1), ("luft-maus", 1)], {1, 2}),
        ([(MADE, 2), ("erde-made", 1), ("feuer-maus", 3)], {1, 2}),
        ([(FOX, 1)], set()),
    ],
)
def test_claims_on_full_hands_matter_only_if_they_go_round_in_a_circle(claims, contested):
    dealt = *rest(ONE, 1), *rest(TWO, 2), *rest(THREE, 3)
    assert read(*dealt, *(brief(*claim) for claim in claims)).contested == contested


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        (ONE, STOCK, 3),
        ("feuer-made feuer-maus", STOCK, 3),
        (MADE, STOCK, 4),
        (ONE, "luft-made luft-fee", 5),
    ],
)
def test_a_last_hand_that_was_laid_open_gives_way_to_three_new_cards(old, new, count):
    reading = read(*rest(old, 1), *rest(new, 1, at=5), last_hands={1: hand(ONE)})
    assert len(reading.owners) == count and hand(new) <= reading.owners.keys()


@pytest.mark.parametrize(("others", "contested"), [(TWO, {1}), ("wasser-fee erde-made", set())])
def test_a_card_too_many_may_belong_to_the_seat_where_it_lay_before(others, contested):
    visits = *rest(ONE, 1), *rest(others, 2), *rest(FOX, 1, at=2), *rest(FOX, 2, at=4)
    assert read(*visits).contested == contested


@pytest.mark.parametrize(
    ("first", "then", "old"),
    [
        ("feuer-made feuer-maus", STOCK, "feuer-made feuer-maus"),
        (MADE, "feuer-maus", MADE),
        (f"feuer-made feuer-maus {FOX}", STOCK, ""),
        (STOCK, ONE, ""),
    ],
)
def test_only_what_a_pad_heard_first_and_at_once_lay_in_a_silent_stack(first, then, old):
    visits = [*rest(TWO, 2), *rest(first, 1, at=1), *rest(then, 1, at=1.2)]
    assert uncovered({1: hand(ONE), 3: hand(THREE)}, visits) == {1: hand(old), 3: frozenset()}


def test_a_card_of_the_last_hand_that_comes_among_new_ones_has_been_dealt_again():
    dealt = *rest("luft-made", 1, at=3), *rest("feuer-maus", 1, at=5), *rest("luft-fee", 1, at=7)
    reading = read(*rest(f"{MADE} {FOX}", 1), *dealt, last_hands={1: hand(ONE)})
    assert len(reading.owners) == 5
