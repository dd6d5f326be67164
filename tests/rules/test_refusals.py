"""Every step that the rules forbid, and what they say. No reason names a card."""

import pytest

from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from tests.rules import games as g
from tests.rules.games import after, dealt, exchange, hand, refusal, started, swap
from tests.store.logs import agreed, judged

RULES = log.HouseRules()
LOBBY = after(Game(), log.Lobby((1, 2)))
GATHER = started()
DEAL = after(GATHER, log.BeginDeal())
PLAY = dealt()
SCORED = after(PLAY, *g.SCORED)
WON = after(dealt(2), log.Leave(2))

REFUSED = {
    "the game has started": [(GATHER, log.Start(1, RULES))],
    "a game needs two players": [
        (LOBBY, log.Start(3, RULES)),
        (LOBBY, log.Leave(2), log.Start(1, RULES)),
    ],
    "the ante is more than the stakes": [
        (LOBBY, log.Start(1, log.HouseRules(stakes=1, ante=2))),
        (LOBBY, log.Start(1, log.HouseRules(ante=-1))),
    ],
    "no such seat": [(LOBBY, log.Rename(0, "A")), (LOBBY, log.Rename(9, "A"))],
    "no name to correct": [
        (LOBBY, log.CorrectName(1, "A")),
        (LOBBY, log.Rename(1, "A"), log.CorrectName(1, "")),
    ],
    "no seat to join": [
        (LOBBY, log.Join(0)),
        (LOBBY, log.Join(9)),
        (GATHER, log.Join(1)),
        (PLAY, log.Join(4)),
    ],
    "that seat does not play": [
        (GATHER, log.Leave(4)),
        (WON, log.Leave(1)),
        (GATHER, log.SitOut(4)),
        (GATHER, log.MoveSeat(4, 5)),
        (GATHER, log.SetStakes(4, 1)),
        (LOBBY, log.SetStakes(1, 1)),
        (PLAY, log.SetTurn(4)),
        (DEAL, log.SetTurn(1)),
        (PLAY, agreed(1, 4)),
    ],
    "a round needs two players": [(GATHER, log.SitOut(1), log.SitOut(2))],
    "the round has begun": [
        (GATHER, log.SitOut(1), log.BeginDeal(), log.Dealt(hand(g.PILE)), log.SitOut(1)),
        (LOBBY, log.Join(3), log.SitOut(1)),
    ],
    "seats change between rounds": [(PLAY, log.MoveSeat(1, 4))],
    "that seat is not free": [(GATHER, log.MoveSeat(1, to)) for to in (0, 2, 9)],
    "too many stakes": [(GATHER, log.SetStakes(1, 10)), (GATHER, log.SetStakes(1, -1))],
    "no deal is due": [(DEAL, log.BeginDeal()), (PLAY, log.BeginDeal())],
    "no deal is under way": [(GATHER, log.Dealt(hand(g.PILE)))],
    "no pile to turn up": [(DEAL, log.TurnUp(hand(g.PILE)))],
    "out of turn": [
        (PLAY, log.Push(2)),
        (PLAY, swap(4, "luft-made", "luft-fuchs")),
        (PLAY, *g.LAST_LAP, log.Push(1)),
        (PLAY, log.RoundOver(), log.Push(1)),
    ],
    "no knock now": [
        (PLAY, log.Knock(1), log.Knock(2)),
        (dealt(first_lap_knock=False), log.Knock(1)),
    ],
    "not everyone has pushed": [
        (PLAY, *g.ALL_PUSH[:2], log.NewPile(hand(g.STOCK))),
        (PLAY, *g.ALL_PUSH, log.RoundOver(), log.NewPile(hand(g.STOCK))),
    ],
    "no round is played": [
        (SCORED, exchange(None, "luft-made", "luft-fuchs")),
        (DEAL, log.Unscored()),
    ],
    "no move to take back": [(PLAY, log.TakeBack())],
    "the knocker has no further turn": [(PLAY, log.Knock(1), log.SetTurn(1))],
    "no hand to show": [
        (PLAY, log.Shown(1, hand(g.ONE))),
        (PLAY, log.RoundOver(), log.Shown(4, hand(g.STOCK))),
    ],
    "the round is not being played": [
        (DEAL, log.RoundOver()),
        (PLAY, log.RoundOver(), log.RoundOver()),
    ],
    "not all hands are known": [(PLAY, judged(g.hands(g.ONE, g.TWO)))],
    "no round to score": [(GATHER, agreed(1))],
    "that is another round's verdict": [
        (SCORED, log.BeginDeal(), log.Dealt(hand(g.PILE)), SCORED.last)
    ],
    "no round to score again": [(PLAY, log.Reopen())],
    "no round to deal again": [(GATHER, log.DealAgain())],
    "nothing to undo": [(GATHER, log.Undo()), (PLAY, log.DealAgain(for_good=True), log.Undo())],
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_step_is_refused_because(reason):
    assert [refusal(*steps) for steps in REFUSED[reason]] == [reason] * len(REFUSED[reason])
