"""People have the last word: their commands become log entries."""

from functools import lru_cache

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import names
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.referee.advice import turns
from schnapp_table.referee.advice.turns import Plan
from schnapp_table.referee.phases.lobby import next_lobby
from schnapp_table.referee.phases.phase import Context
from schnapp_table.rules import log
from schnapp_table.rules.cards import Hands
from schnapp_table.rules.changes import BETWEEN_ROUNDS
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.settling import agree, to_be_scored
from schnapp_table.rules.steps import IN_ROUND

_UNDONE: dict[type[log.Entry], Undone] = {
    log.Swap: Undone.SWAP,
    log.Push: Undone.PUSH,
    log.Knock: Undone.KNOCK,
    log.NewPile: Undone.NEW_PILE,
    log.RoundOver: Undone.END_OF_ROUND,
    log.Reopen: Undone.END_OF_ROUND,
    log.Settle: Undone.VERDICT,
    log.BeginDeal: Undone.BEGIN_DEAL,
    log.Dealt: Undone.TURN_UP,
    log.DealAgain: Undone.DEAL_AGAIN,
    log.Unscored: Undone.DEAL_AGAIN,
    log.SetTurn: Undone.TURN,
    log.Join: Undone.JOIN,
    log.Leave: Undone.LEAVE,
    log.SitOut: Undone.SIT_OUT,
    log.MoveSeat: Undone.MOVE_SEAT,
    log.SetStakes: Undone.STAKES,
}


@lru_cache(maxsize=1)
def undo_line(game: Game) -> Line | None:
    if game.last is None or game.before is None:
        return None
    return Line(Item.UNDO, _UNDONE[type(game.last)], seat=getattr(game.last, "seat", None))


@lru_cache(maxsize=1)
def offered(game: Game, may_be_dealt: bool) -> frozenset[type]:
    phase = game.phase
    playing, seating = phase is Phase.PLAY, phase in (Phase.LOBBY, *BETWEEN_ROUNDS)
    applies = {
        c.Undo: undo_line(game) is not None,
        c.SetTurn: playing,
        c.ScoreNow: playing or (phase in BETWEEN_ROUNDS and may_be_dealt),
        c.ScoreAgain: game.last_round is not None,
        c.SayWhoPays: playing or game.last_round is not None,
        c.SetStakes: phase is not Phase.LOBBY,
        c.DealAgain: phase in IN_ROUND,
        c.Join: seating,
        c.Leave: phase is not Phase.WON and bool(game.players),
        c.SitOut: phase not in (Phase.LOBBY, Phase.WON) and len(game.still_in) > 2,
        c.MoveSeat: seating and bool(game.players),
        c.Rename: True,
        c.CorrectName: bool(game.names),
        c.Start: phase is Phase.LOBBY and len(game.players) >= 2,
        c.NewGame: phase is not Phase.LOBBY,
    }
    return frozenset(kind for kind in applies if applies[kind])


def entries_for(command: c.GameCommand, context: Context, watched: Hands) -> Plan | None:
    """None if the command names what the table does not have. The rules check the rest.

    `watched` are the hands of the round under way, if they are certain to be that round's.
    """
    game, seats = context.journal.game, context.seats
    match command:
        case c.Undo():
            return turns.back(game, log.Undo())
        case c.SetTurn(seat):
            return [log.SetTurn(seat)]
        case c.ScoreNow() if game.verdict or not game.last_round:
            return _straight_to_the_end(game)
        case c.ScoreNow() | c.ScoreAgain():
            return [log.Reopen()]
        case c.SayWhoPays(losers):
            hands = watched
            if game.last_round:
                hands = game.verdict.hands if game.verdict else {}
            return [log.Settle(agree(to_be_scored(game), hands, losers))]
        case c.SetStakes(seat, stakes):
            return [log.SetStakes(seat, stakes)]
        case c.DealAgain():
            return [log.DealAgain()]
        case c.Join(seat) if seat in seats and seat not in game.still_in:
            return [log.Join(seat)]
        case c.Leave(seat):
            return [log.Leave(seat)]
        case c.SitOut(seat):
            return [log.SitOut(seat)]
        case c.MoveSeat(seat, to) if to in seats:
            return [log.MoveSeat(seat, to)]
        case c.Rename() | c.CorrectName() if command.seat in seats:
            return _naming(game, command)
        case c.Start(dealer):
            return [log.Start(dealer, context.settings.options.rules)]
        case c.NewGame():
            return [next_lobby(game, seats)]
    return None


def _straight_to_the_end(game: Game) -> Plan:
    """The table may have missed the deal too."""
    plan: Plan = [log.BeginDeal(), log.Dealt(frozenset()), log.RoundOver()]
    return [] if game.over else plan[(Phase.GATHER, Phase.DEAL, Phase.PLAY).index(game.phase) :]


def _naming(game: Game, command: c.Rename | c.CorrectName) -> Plan | None:
    """A name is one person, so it leaves the seat that had it, unless they are playing there."""
    seat, name = command.seat, names.tidied(command.name)
    entry = (log.Rename if isinstance(command, c.Rename) else log.CorrectName)(seat, name)
    if (other := game.people.seat_of(name)) is None or other == seat:
        return [entry]
    is_playing = other in game.still_in and game.phase not in (Phase.LOBBY, Phase.WON)
    may_leave = isinstance(command, c.Rename) and not is_playing
    return [log.Rename(other, ""), entry] if may_leave else None
