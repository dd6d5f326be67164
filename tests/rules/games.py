"""Games in a few words, for the tests that need no table."""

from schnapp_table.rules import log
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.steps import IllegalStep, replay
from tests.store.logs import judged, settled


def hand(text):
    return frozenset(map(parse_card, text.split()))


# Seat 1 has the worst hand, and the pile's Element would give seat 2 a Schnapp.
ONE = "feuer-made feuer-maus luft-wiesel"
TWO = "wasser-fee wasser-gnom erde-made"
THREE = "erde-habicht erde-schlange luft-maus"
FOUR = "feuer-fuchs feuer-kobold feuer-habicht"
PILE = "luft-fuchs wasser-element erde-pulp"
STOCK = "luft-made luft-fee feuer-gnom"
SCHNAPP = "erde-element erde-fee erde-gnom"
ELEMENTS = "feuer-element luft-element erde-element"


def started(players=3, **rules):
    """The last seat deals, so seat 1 starts."""
    seats = tuple(range(1, players + 1))
    return replay([log.Lobby(seats), log.Start(players, log.HouseRules(**rules))])


def hands(*texts):
    return {seat: hand(text) for seat, text in enumerate(texts or (ONE, TWO, THREE), 1)}


def deal_of(players=3, pile=PILE, face_up=True, **rules):
    seats = tuple(range(1, players + 1))
    start = log.Lobby(seats), log.Start(players, log.HouseRules(**rules)), log.BeginDeal()
    return [*start, log.Dealt(hand(pile)), *[log.TurnUp(hand(pile))] * face_up]


def dealt(players=3, **how):
    return replay(deal_of(players, **how))


def after(game, *steps):
    """A step is an entry, or a verdict that is yet to be worked out: `judged` or `agreed`."""
    return replay(settled(*steps, game=game), game)


def swap(seat, gave, took):
    return log.Swap(seat, hand(gave), hand(took))


def exchange(seat, gave, took):
    return log.Exchange(seat, hand(gave), hand(took))


def passed(seat):
    return log.Push(seat, inferred=True)


def refusal(game, *entries):
    """Why the last of these entries is forbidden."""
    game = after(game, *entries[:-1])
    try:
        after(game, entries[-1])
    except IllegalStep as error:
        return str(error)
    return None


SWAP_1 = swap(1, "feuer-made", "luft-fuchs")
SWAP_2 = swap(2, "erde-made", "erde-pulp")
SWAP_3 = swap(3, "luft-maus", "wasser-element")
TO_SCHNAPP = swap(2, "erde-made", "wasser-element")
ALL_PUSH = log.Push(1), log.Push(2), log.Push(3)
LAST_LAP = log.Knock(1), log.Push(2), log.Push(3)
SCORED = *LAST_LAP, log.RoundOver(), judged(hands())
