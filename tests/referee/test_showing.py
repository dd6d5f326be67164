"""Which cards is a seat showing?"""

import pytest

from schnapp_table.referee.tracking.centre import flickering
from schnapp_table.referee.tracking.showing import Show, overrules, readable, show_of
from schnapp_table.table.times import Times
from tests.referee.scenes import lay, lies, scene
from tests.rules.games import ONE, STOCK, dealt, hand

TIMES = Times()
A, B, C = STOCK.split()
X, Y = "erde-fee", "erde-gnom"


def one_by_one(*names, seconds=1.0):
    return [lay(name, 1, 2.0 * n, 2.0 * n + seconds) for n, name in enumerate(names)]


def shown(visits, now=20.0):
    return show_of(visits, now, 5.0, TIMES)


def test_a_show_has_the_last_three_cards_and_their_times():
    assert shown([]) == Show()
    assert shown(one_by_one(X, A, B, C)) == Show(hand(STOCK), True, 2, 6, hand(f"{STOCK} {X}"))


SHOWS = {
    "two so far": (one_by_one(A, B), 20, f"{A} {B}", False),
    "a card twice": (one_by_one(A, X, A, B, C), 9, STOCK, True),
    "a pause of five seconds": ([*one_by_one(A, B), lay(C, 1, 8, 9)], 9, STOCK, True),
    "a longer one": ([*one_by_one(A, B), lay(C, 1, 8.1, 9)], 9, C, False),
    "no pause, as the first lies": (
        [lies(A, 1, 0), lay(B, 1, 1, 2), lies(C, 1, 9)],
        12,
        STOCK,
        True,
    ),
    "a brief card after three": ([*one_by_one(A, B, C), lay(X, 1, 6, 6.4)], 20, STOCK, False),
    "a brief card among three": (
        [*one_by_one(A, B), lay(X, 1, 3.2, 3.6), lay(C, 1, 4, 4.5)],
        5,
        STOCK,
        True,
    ),
    "brief cards only": (one_by_one(A, B, C, seconds=0.3), 5, STOCK, True),
    "the third has only just come": (
        [*one_by_one(A, B), lay(X, 1, 3.2, 3.6), lies(C, 1, 4, 4.3)],
        4.3,
        STOCK,
        True,
    ),
    "four lie there": ([lies(name, 1, 0) for name in (X, A, B, C)], 20, STOCK, False),
    "the fourth has just left": (
        [*(lies(name, 1, 0) for name in (A, B, C)), lay(X, 1, 1, 4)],
        6.9,
        STOCK,
        False,
    ),
    "it left three seconds ago": (
        [*(lies(name, 1, 0) for name in (A, B, C)), lay(X, 1, 1, 4)],
        7,
        STOCK,
        True,
    ),
    "a wrong card left as the third came": (
        [lay(X, 1, 0, 4), lies(A, 1, 1), lies(B, 1, 2), lies(C, 1, 4)],
        4.5,
        STOCK,
        True,
    ),
    "one stays while the others come and go": (
        [lies(A, 1, 0), lay(B, 1, 1, 2), lay(C, 1, 3, 4)],
        5.9,
        STOCK,
        False,
    ),
    "and no fourth follows": ([lies(A, 1, 0), lay(B, 1, 1, 2), lay(C, 1, 3, 4)], 6, STOCK, True),
    "all three lay together": ([lies(A, 1, 0), lay(B, 1, 1, 3), lay(C, 1, 3, 4)], 4, STOCK, True),
    "two left together": ([lay(A, 1, 0, 2), lay(B, 1, 1, 2), lies(C, 1, 3)], 4, STOCK, True),
}


@pytest.mark.parametrize("case", SHOWS)
def test_when_a_show_is_whole(case):
    visits, now, cards, whole = SHOWS[case]
    assert shown(visits, now)[:2] == (hand(cards), whole)


@pytest.mark.parametrize(
    ("visit", "elsewhere", "counts"),
    [
        (lay(A, 1, 0, 0.19), None, False),
        (lay(A, 1, 0, 0.2), None, True),
        (lay("feuer-made", 1, 0, 0.2), None, True),
        (lay("erde-made", 1, 0, 0.29), None, False),  # it is seat 2's
        (lay("erde-made", 1, 0, 0.3), None, True),
        (lay(A, 1, 0, 1), lay(A, 2, 2, 2.5), False),
        (lay(A, 1, 0, 1), lay(A, 2, 2, 2.4), True),
        (lay(A, 1, 0, 1), lay(A, 2, 0, 1), True),
        (lay(A, 1, 0, 1), lay(A, 1, 2, 3), True),
        (lies(A, 1, 0), lies(A, 2, 0), False),
    ],
)
def test_a_card_counts_unless_it_only_passed_or_has_rested_elsewhere(visit, elsewhere, counts):
    visits = [visit, elsewhere] if elsewhere else [visit]
    assert (visit in readable(dealt(), scene(), visits, TIMES)) is counts


@pytest.mark.parametrize(
    ("in_centre", "counts"),
    [
        (lay(A, 1, 0, 0.7), False),
        (lay(A, 1, 0, 0.6), True),
        (lay(A, 1, -5, -3), True),
        (lies(A, 1, -5, -1), False),
    ],
)
def test_nor_if_it_has_rested_in_the_centre_since(in_centre, counts):
    assert bool(readable(dealt(), scene(in_centre), [lay(A, 1, -2, -1)], TIMES)) is counts


@pytest.mark.parametrize(
    ("visits", "gives_way"),
    [
        (one_by_one(A, B, C, seconds=0.5), True),
        (one_by_one(A, B, C, seconds=0.25), False),
        (one_by_one("feuer-made", A, B, seconds=1.2), False),
        (one_by_one("feuer-made", A, B, seconds=1.4), True),
        ([lay("feuer-made", 1, -4, -3), lay("feuer-maus", 1, -2, -1), lay(A, 1, 0, 1.3)], True),
        (one_by_one(A, "feuer-made", "feuer-maus", seconds=0.5), True),
        (one_by_one(*ONE.split(), A, seconds=1.5), False),
    ],
)
def test_a_sure_hand_gives_way_only_to_cards_that_are_clearly_meant(visits, gives_way):
    assert overrules(shown(visits), visits, hand(ONE), read=0.5) is gives_way


@pytest.mark.parametrize(
    ("comings", "slots", "is_weak"),
    [
        ((0, 4.2, 8.4), (1, 1, 1), True),
        ((0, 4), (1, 1), False),
        ((0, 4, 8.4, 12), (1, 1, 1, 1), False),
        ((0, 2, 4), (1, 2, 1), False),
    ],
)
def test_a_card_that_keeps_coming_back_to_its_slot_is_weak_and_not_shown(comings, slots, is_weak):
    visits = [lay(A, slot, at, at + 1) for at, slot in zip(comings, slots, strict=True)]
    assert flickering(scene(*visits), TIMES) == (hand(A) if is_weak else set())
