"""Every way in which a game can change.

After every step `before` is where an undo leads. A step that the rules forbid raises IllegalStep.
No step looks at a hand: a verdict comes ready made, from `settling.judge` or `settling.agree`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import assert_never

from schnapp_table.rules import log, playing, seating, settling
from schnapp_table.rules.changes import IN_ROUND, IllegalStep, end_round, need, step_back
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.people import People

__all__ = ["IN_ROUND", "IllegalStep", "apply", "is_legal", "replay"]


def replay(entries: Iterable[log.Entry], game: Game | None = None) -> Game:
    return reduce(apply, entries, game or Game())


def is_legal(entries: Iterable[log.Entry], game: Game) -> bool:
    try:
        replay(entries, game)
    except IllegalStep:
        return False
    return True


def apply(game: Game, entry: log.Entry) -> Game:
    match entry:
        # Who plays
        case log.Lobby(joined, names):
            return replay(map(log.Join, joined), Game(people=People.named(names)))
        case log.NewEvening():
            return game
        case log.Rename():
            return seating.rename(game, entry)
        case log.CorrectName():
            return seating.correct_name(game, entry)
        case log.Join():
            return seating.join(game, entry)
        case log.Leave():
            return seating.leave(game, entry)
        case log.SitOut():
            return seating.sit_out(game, entry)
        case log.MoveSeat():
            return seating.move_seat(game, entry)
        case log.SetStakes():
            return seating.set_stakes(game, entry)
        case log.Start():
            return seating.start(game, entry)

        # A round
        case log.BeginDeal():
            return playing.begin_deal(game, entry)
        case log.Dealt():
            return playing.dealt(game, entry)
        case log.TurnUp(cards):
            need(game.phase is Phase.PLAY, "no pile to turn up")
            return replace(game, face_up=cards)
        case log.Swap():
            return playing.swap(game, entry)
        case log.Push():
            return playing.push(game, entry)
        case log.Knock():
            return playing.knock(game, entry)
        case log.NewPile():
            return playing.new_pile(game, entry)
        case log.Exchange():
            return playing.exchange(game, entry)
        case log.TakeBack():
            need(isinstance(game.last, log.Move), "no move to take back")
            return step_back(game)
        case log.SetTurn():
            return playing.set_turn(game, entry)
        case log.FirstLapOver():
            return replace(game, first_lap_over=True)

        # Its end
        case log.RoundOver():
            return settling.round_over(game, entry)
        case log.Shown():
            return settling.shown(game, entry)
        case log.Settle():
            return settling.settle(game, entry)
        case log.Reopen():
            return settling.reopen(game, entry)
        case log.Announced():
            return replace(game, announced=True)
        case log.Unscored():
            return settling.unscored(game, entry)
        case log.DealAgain(for_good):
            need(game.phase in IN_ROUND or for_good, "no round to deal again")
            void = end_round(game, entry) if game.phase in IN_ROUND else game
            return replace(void, last=None, before=None, last_round=None) if for_good else void

        case log.Undo():
            return step_back(game)
        case _:
            assert_never(entry)
