"""Logs of small games, for the store's tests and benchmarks."""

from dataclasses import replace

from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.settling import agree, judge, to_be_scored
from schnapp_table.rules.steps import apply


def cards(names):
    return frozenset(map(parse_card, names.split()))


def judged(hands, dealt_schoepfung=False):
    """In `settled`, this becomes the verdict on these hands."""
    return lambda game: judge(game, hands, dealt_schoepfung)


def agreed(*losers, hands=None):
    return lambda game: agree(game, hands or {}, losers)


def settled(*steps, game=None):
    """The log of these steps, with the verdicts worked out."""
    game, entries = game or Game(), []
    for step in steps:
        entries.append(log.Settle(step(to_be_scored(game))) if callable(step) else step)
        game = apply(game, entries[-1])
    return tuple(entries)


FLUSH = cards("feuer-kobold feuer-fuchs feuer-maus")
NOTHING = cards("luft-gnom erde-fuchs wasser-made")
PILE = cards("erde-fee wasser-wiesel luft-made")
HANDS = {1: FLUSH, 2: NOTHING}
START = (log.Lobby((1, 2)), log.Start(2, log.HouseRules()))


def deal(pile=PILE):
    return (log.BeginDeal(), log.Dealt(pile), log.TurnUp(pile))


def showdown(hands=HANDS):
    shown = (log.Shown(seat, hand) for seat, hand in hands.items())
    return (log.RoundOver(), *shown, judged(hands), log.Announced())


def lost_round(first=1):
    """Seat 2 loses it."""
    return (*deal(), log.Knock(first), log.Push(3 - first), *showdown())


ROUNDS_A_GAME = 3
WHOLE_GAME = settled(*START, *lost_round(1), *lost_round(2), *lost_round(1))

_NEW_PILE = cards("erde-made erde-maus luft-pulp")
EVERY_KIND = settled(
    log.Lobby((1,)),
    log.Join(2),
    log.Join(3),
    log.Leave(3),
    log.Start(2, log.HouseRules(4, 0, first_lap_knock=False)),
    log.BeginDeal(),
    log.DealAgain(),
    *deal(),
    log.Swap(1, cards("feuer-maus"), cards("erde-fee")),
    log.TakeBack(),
    log.Push(1),
    log.Push(2),
    log.NewPile(_NEW_PILE),
    log.TurnUp(_NEW_PILE),
    log.Push(1),
    log.Undo(),
    log.SetTurn(2),
    log.FirstLapOver(),
    log.Knock(2),
    log.Push(1),
    *showdown({1: NOTHING, 2: FLUSH}),
    log.Rename(1, "Oma #1 ü"),
    log.NewEvening(),
    log.CorrectName(1, "Omi"),
    log.Join(3),
    log.MoveSeat(3, 4),
    log.SitOut(4),
    log.SetStakes(4, 2),
    *deal(),
    log.Push(2, inferred=True),
    log.Exchange(None, cards("luft-fee"), cards("erde-fee")),
    log.Unscored(),
    log.Reopen(),
    judged(HANDS),
    agreed(2),
    log.Announced(),
)


def as_in_format_3(entries):
    """It had one kind of entry less, and its verdicts named no rules."""
    for entry in entries:
        if isinstance(entry, log.Settle):
            yield log.Settle(replace(entry.verdict, rules=log.HouseRules()))
        elif entry != log.FirstLapOver():
            yield entry
