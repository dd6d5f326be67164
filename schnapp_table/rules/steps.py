"""Every way in which a game can change.

After every step: the stakes and the pot add up to what was brought to the table, no card is in
two places, and `before` is where an undo leads. A step that the rules forbid raises IllegalStep.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any, assert_never

from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import MAX_SEATS, Game, Phase, Reason, Verdict
from schnapp_table.rules.showdown import worst_hands

READING = (Phase.DEAL, Phase.REREAD)
IN_ROUND = (*READING, Phase.PLAY)


class IllegalStep(ValueError):
    """The rules forbid this step now. The message never names a card."""


def replay(entries: Iterable[log.Entry], game: Game | None = None) -> Game:
    return reduce(apply, entries, game or Game())


def apply(game: Game, entry: log.Entry) -> Game:
    match entry:
        case log.Lobby(joined, hands):
            return replay(map(log.Join, joined), Game(hands=hands))
        case log.Join(seat):
            _need(game.phase is Phase.LOBBY and 1 <= seat <= MAX_SEATS, "no seat to join")
            return replace(game, stakes=dict.fromkeys(sorted({*game.stakes, seat}), 0))
        case log.Leave():
            return _leave(game, entry)
        case log.Start(dealer, rules):
            _need(game.phase is Phase.LOBBY, "the game has started")
            _need(dealer in game.players and len(game.players) >= 2, "a game needs two players")
            _need(0 <= rules.ante <= rules.stakes, "the ante is more than the stakes")
            stakes = dict.fromkeys(game.players, rules.stakes - rules.ante)
            pot = rules.ante * len(stakes)
            return Game(Phase.GATHER, rules, stakes, pot=pot, dealer=dealer, hands=game.hands)
        case log.Cleared():
            return replace(game, cleared=True)
        case log.BeginDeal(leftovers):
            _need(game.phase is Phase.GATHER and game.cleared, "the cards are not gathered")
            return _step(game, entry, phase=Phase.DEAL, hands=_no_cards(game), leftovers=leftovers)
        case log.Read(card, seat):
            _need(game.phase in READING and seat in (None, *game.players), "no hand to read")
            hands = {s: h | {card} if s == seat else h - {card} for s, h in game.hands.items()}
            return replace(game, hands=hands, leftovers=game.leftovers - {card})
        case log.Forget(seat):
            _need(game.phase in READING and seat in game.players, "no hand to forget")
            return replace(game, hands={**game.hands, seat: frozenset()})
        case log.TurnUp():
            _need(game.phase is Phase.DEAL and not game.turned_up, "no pile to turn up")
            return replace(game, turned_up=True)
        case log.Dealt(pile):
            _need(game.phase is Phase.DEAL and game.turned_up, "the pile is not turned up")
            if not game.dealer_has_schoepfung(pile):
                _need(game.all_dealt and _from_stock(game, pile), "the deal is not complete")
            # Undone, the deal waits for the dealer again; else it would complete itself at once.
            unchosen, turn = replace(game, turned_up=False), game.left_of(game.dealer)
            return _step(unchosen, entry, phase=Phase.PLAY, turned_up=True, pile=pile, turn=turn)
        case log.Seen():
            return game
        case log.Swap(seat, gave, took):
            _need(len(gave) == len(took) in (1, 3), "swap one card or all three")
            _need(gave <= game.hands.get(seat, frozenset()) and took <= game.pile, "wrong cards")
            hands = {**game.hands, seat: game.hands[seat] - gave | took}
            return _move(game, entry, hands=hands, pile=game.pile - took | gave, pushes=0)
        case log.Push():
            return _move(game, entry, pushes=game.pushes + 1)
        case log.Knock(seat):
            _need(game.may_knock, "no knock now")
            return _move(game, entry, knocker=seat, pushes=0)
        case log.NewPile(pile):
            _need(game.phase is Phase.PLAY and game.pile_due, "not everyone has pushed")
            _need(_from_stock(game, pile) and not pile & game.pile, "not three new cards")
            return _step(game, entry, pile=pile, pushes=0)
        case log.TakeBack():
            _need(game.open_swap is not None, "no swap is open")
            return _back(game, restoring=False)
        case log.Settle():
            return _settle(game, entry)
        case log.Announced():
            return replace(game, announced=True)
        case log.Undo():
            if game.phase is Phase.DEAL and game.turned_up:
                return replace(game, turned_up=False)  # the cards read since then stay read
            return _back(game, restoring=True)
        case log.PutBack():
            return replace(game, restoring=False)
        case log.ReadAgain(turn):
            _need(game.phase in (Phase.PLAY, Phase.REREAD), "no round to read again")
            _need(turn in (None, *game.players), "that seat does not play")
            played = _back(game, restoring=False) if game.phase is Phase.REREAD else game
            return _step(played, entry, phase=Phase.REREAD, hands=_no_cards(game))
        case log.Resume():
            return _resume(game, entry)
        case log.DealAgain():
            _need(game.phase in IN_ROUND, "no round to deal again")
            return _between_rounds(game, entry)
        case _:
            assert_never(entry)


def _need(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalStep(otherwise)


def _no_cards(game: Game) -> dict[int, Cards]:
    return dict.fromkeys(game.players, frozenset())


def _from_stock(game: Game, pile: Cards) -> bool:
    return len(pile) == 3 and not any(pile & hand for hand in game.hands.values())


def _step(game: Game, entry: log.Entry, **changes: Any) -> Game:
    """A change that can be undone."""
    return replace(game, last=entry, before=game, restoring=False, **changes)


def _back(game: Game, restoring: bool) -> Game:
    if game.before is None:
        raise IllegalStep("nothing to undo")
    restoring = restoring and game.before.phase is Phase.PLAY
    return replace(game.before, restoring=restoring, announced=True)


def _move(game: Game, move: log.Swap | log.Push | log.Knock, **changes: Any) -> Game:
    _need(game.phase is Phase.PLAY and game.ending is None, "the round is not being played")
    _need(move.seat == game.turn and not game.pile_due, "out of turn")
    turn = game.left_of(move.seat)
    return _step(game, move, turn=turn, turns_taken=game.turns_taken + 1, **changes)


def _resume(game: Game, entry: log.Resume) -> Game:
    if game.phase is not Phase.REREAD or game.before is None:
        raise IllegalStep("no hands are being read again")
    _need(game.all_dealt and _from_stock(game, entry.pile), "not all hands are read")
    _need(entry.turn in game.players, "that seat does not play")
    played = game.before
    if (game.hands, entry.pile, entry.turn) == (played.hands, played.pile, played.turn):
        return _step(played, entry)
    missed = played.lap.index(entry.turn)
    moved = {"turn": entry.turn, "turns_taken": played.turns_taken + missed, "pushes": 0}
    return _step(played, entry, hands=game.hands, pile=entry.pile, **moved)


def _between_rounds(game: Game, entry: log.Entry, **changes: Any) -> Game:
    """Keeps only what outlasts a round. The hands do: they may still lie on the pads."""
    kept = Game(Phase.GATHER, game.rules, game.stakes, game.out, game.pot, game.round, game.dealer)
    cleared = game.phase is Phase.GATHER and game.cleared
    changes = {"hands": game.hands, "cleared": cleared, "last": entry, "before": game, **changes}
    after = replace(kept, **changes)
    if len(after.players) == 1:
        return replace(after, phase=Phase.WON, announced=False)
    if after.dealer in after.out or isinstance(entry, log.Settle):
        return replace(after, dealer=after.left_of(after.dealer))
    return after


def _leave(game: Game, entry: log.Leave) -> Game:
    seat = entry.seat
    _need(seat in game.players and game.phase is not Phase.WON, "that seat does not play")
    if game.phase is Phase.LOBBY:
        return replace(game, stakes={other: 0 for other in game.stakes if other != seat})
    out, pot = tuple(sorted((*game.out, seat))), game.pot + game.stakes[seat]
    return _between_rounds(game, entry, stakes={**game.stakes, seat: 0}, out=out, pot=pot)


def _settle(game: Game, entry: log.Settle) -> Game:
    if (reason := game.ending) is None:
        raise IllegalStep("the round is not over")
    losers = (game.dealer,) if reason is Reason.DEALER_SCHOEPFUNG else worst_hands(game.hands)
    sinking = tuple(seat for seat in losers if game.stakes[seat] == 0)
    if spared := sinking == game.players:
        losers = sinking = ()
    stakes = {seat: max(0, left - (seat in losers)) for seat, left in game.stakes.items()}
    out, pot = tuple(sorted(game.out + sinking)), game.pot + len(losers) - len(sinking)
    verdict = Verdict(
        game.round, reason, game.dealer, game.hands, game.pile, losers, spared, stakes, out, pot
    )
    # An undo takes back the step that ended the round too; else the verdict would follow again.
    told = {"verdict": verdict, "announced": False, "before": game.before}
    return _between_rounds(
        game, entry, stakes=stakes, out=out, pot=pot, round=game.round + 1, **told
    )
