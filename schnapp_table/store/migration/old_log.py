"""Reads a log of format 1 or 2 by the rules of its day, and tells it in today's entries.

Those logs held no verdicts, only the tracker's notes that they followed from. So this is a record
of what the old rules did, and must not change when the rules do. It leaves out their checks, since
every stored entry has passed them. Steps that were undone are not told.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any, TypeVar

from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.games import GAMES, parse_card
from schnapp_table.rules.verdict import Reason, Verdict

T = TypeVar("T")
Seats = frozenset[int]

_SCHNAPP = GAMES["schnapp"]  # those formats knew no other game
_NONE: frozenset[Any] = frozenset()
_SETS_OF_CARDS = {"pile", "gave", "took", "hand", "face_down"}
_DEFAULTS = {"names": {}, "face_down": _NONE}  # of the fields that format 1 lacks
_DEFAULTS |= dict.fromkeys(("inferred", "dealt_schoepfung", "for_good"), _NONE)
_BETWEEN_ROUNDS = ("gather", "deal")
_MOVES = ("Dealt", "Swap", "Push", "Knock", "NewPile", "Exchange")


@dataclass(slots=True)
class _Game:
    """Its collections are replaced and never changed, so that a shallow copy keeps a moment."""

    phase: str = "lobby"
    stakes: dict[int, int] = field(default_factory=dict)
    out: Seats = _NONE
    pot: int = 0
    round: int = 1
    dealer: int = 0
    names: dict[int, str] = field(default_factory=dict)
    sitting_out: Seats = _NONE

    hands: dict[int, Cards] = field(default_factory=dict)
    doubted: Seats = _NONE
    revised: Seats = _NONE  # doubted or shown since the last step
    pile: Cards = _NONE
    turned_up: bool = False
    face_down: Cards = _NONE
    face_up: Cards = _NONE  # as last told
    move: log.Move | None = None
    turn: int = 0
    knocker: int | None = None
    over: bool = False
    read_again: bool = False

    last: str = ""
    before: "_Game | None" = None
    scored: "_Game | None" = None
    told: int = 0  # how many entries had been told when this moment was kept

    def still_in(self) -> list[int]:
        return sorted(self.stakes.keys() - self.out)

    def players(self) -> list[int]:
        return sorted(self.stakes.keys() - self.out - self.sitting_out)

    def left_of(self, seat: int) -> int:
        return min(self.players(), key=lambda other: other <= seat)

    def sure_hands(self) -> dict[int, Cards]:
        return {
            s: hand for s, hand in self.hands.items() if len(hand) == 3 and s not in self.doubted
        }

    def ending(self) -> Reason | None:
        sure = self.sure_hands()
        packets = [p for p in (sure.get(self.dealer, _NONE), self.pile) if len(p) == 3]
        if self.last == "Dealt" and not self.move and any(map(_SCHNAPP.wins_alone, packets)):
            return Reason.DEALER_SCHOEPFUNG
        if kind := _SCHNAPP.ended_by(sure):
            return Reason(kind)
        return Reason.KNOCK if self.turn == self.knocker or self.over else None


class OldLog:
    def __init__(self) -> None:
        self.told: list[tuple[int, log.Entry]] = []  # each with its date
        self._game, self._at, self._kind = _Game(), 0, ""

    def follow(self, at: int, kind: str, values: dict[str, Any]) -> None:
        self._at, self._kind = at, kind
        cards = {k: frozenset(map(parse_card, values[k])) for k in _SETS_OF_CARDS & values.keys()}
        entry = SimpleNamespace(**_DEFAULTS | values | cards)
        for part in (self._seating, self._cards, self._ending):
            part(self._game, entry)
        game = self._game
        face_up = game.pile - game.face_down if game.turned_up else _NONE
        if game.phase == "play" and face_up != game.face_up:
            game.face_up = face_up
            self._tell(log.TurnUp(face_up))

    def _seating(self, game: _Game, e: Any) -> None:
        match self._kind:
            case "Lobby":
                names = {int(seat): name for seat, name in e.names.items()}
                self._game = _Game(stakes=dict.fromkeys(sorted(e.joined), 0), names=names)
                self._tell(log.Lobby(tuple(e.joined), names))
            case "Rename":
                names = game.names | {e.seat: e.name}
                game.names = {seat: name for seat, name in sorted(names.items()) if name}
                self._tell(log.Rename(e.seat, e.name))
            case "Start":
                rules = log.HouseRules(**e.rules)
                stakes = dict.fromkeys(game.players(), rules.stakes - rules.ante)
                pot = rules.ante * len(stakes)
                self._game = _Game("gather", stakes, _NONE, pot, 1, e.dealer, game.names)
                self._tell(log.Start(e.dealer, rules))
            case "Join":
                poorest = min((game.stakes[seat] for seat in game.still_in()), default=0)
                self._step(log.Join(e.seat))
                game.stakes = dict(sorted((game.stakes | {e.seat: poorest}).items()))
                game.out -= {e.seat}
                _reseat(game)
            case "Leave" if game.phase == "lobby":
                game.stakes = {seat: 0 for seat in game.stakes if seat != e.seat}
                self._tell(log.Leave(e.seat))
            case "Leave":
                self._step(log.Leave(e.seat))
                game.out, game.pot = game.out | {e.seat}, game.pot + game.stakes[e.seat]
                game.stakes = game.stakes | {e.seat: 0}
                if e.seat in game.sitting_out:
                    game.sitting_out -= {e.seat}
                else:
                    self._end_round(game)
            case "SitOut":
                self._step(log.SitOut(e.seat))
                game.sitting_out ^= {e.seat}
                (_reseat if game.phase in _BETWEEN_ROUNDS else self._end_round)(game)
            case "MoveSeat":
                self._step(log.MoveSeat(e.seat, e.to))
                game.stakes = _moved(game.stakes, e.seat, e.to)
                game.names = _moved(game.names, e.seat, e.to)
                game.sitting_out = frozenset(e.to if s == e.seat else s for s in game.sitting_out)
                game.dealer = e.to if game.dealer == e.seat else game.dealer
                game.out -= {e.to}
                _reseat(game)
            case "SetStakes":
                self._step(log.SetStakes(e.seat, e.stakes))
                game.pot = max(0, game.pot + game.stakes[e.seat] - e.stakes)
                game.stakes = game.stakes | {e.seat: e.stakes}
                if e.seat in game.out:
                    game.out -= {e.seat}
                    game.phase = "gather" if game.phase == "won" else game.phase
                    if game.phase in _BETWEEN_ROUNDS:
                        _reseat(game)
                    else:
                        game.sitting_out |= {e.seat}

    def _cards(self, game: _Game, e: Any) -> None:
        match self._kind:
            case "BeginDeal":
                scored = game.scored
                self._step(log.BeginDeal())
                game.phase, game.scored = "deal", scored
                game.hands = dict.fromkeys(game.players(), _NONE)
            case "Read":
                card = frozenset([parse_card(e.card)])
                game.hands = {
                    s: h | card if s == e.seat else h - card for s, h in game.hands.items()
                }
            case "Forget":
                game.hands, game.doubted = game.hands | {e.seat: _NONE}, game.doubted - {e.seat}
            case "TurnUp":
                game.turned_up, game.face_down = True, game.face_down | e.face_down
            case "Dealt":
                self._step(log.Dealt(e.pile)).turned_up = False
                game.phase, game.pile, game.turn = "play", e.pile, game.left_of(game.dealer)
            case "Swap":
                self._turn(game, log.Swap(e.seat, e.gave, e.took))
                _trade(game, e)
            case "Push":
                self._turn(game, log.Push(e.seat, bool(e.inferred)))
            case "Knock":
                self._turn(game, log.Knock(e.seat))
                game.knocker = e.seat
            case "NewPile":
                # Reading again started the count of pushes anew, which no entry can say today.
                instead = log.Exchange(None, e.pile, game.pile)
                move = instead if game.read_again else log.NewPile(e.pile)
                self._step(move)
                game.pile, game.move = e.pile, move
            case "Exchange":
                move = log.Exchange(e.seat, e.gave, e.took)
                (self._tell if e.seat is None else self._step)(move)
                _trade(game, e)
                game.move = move
                game.turned_up &= e.seat is not None or len(e.gave) < 3
            case "SetTurn" if e.seat != game.turn or game.over:
                self._step(log.SetTurn(e.seat))
                game.turn, game.over = e.seat, False
            case "Doubt":
                game.doubted, game.revised = game.doubted | {*e.seats}, game.revised | {*e.seats}
            case "Shown":
                robbed = {seat for seat, held in game.hands.items() if held & e.hand}
                game.hands = {
                    s: e.hand if s == e.seat else h - e.hand for s, h in game.hands.items()
                }
                game.doubted = (game.doubted | robbed) - {e.seat}
                game.revised |= robbed | {e.seat}
                self._change_pile(game, game.pile - e.hand)
            case "ReadAgain":
                game = self._step_back(game) if game.phase == "reread" else game
                self._step()
                game.phase, game.hands = "reread", dict.fromkeys(game.players(), _NONE)
            case "Resume" if game.before:
                self._game = replace(game.before, names=game.names)
                self._step()
                self._game.hands = game.hands
                self._game.read_again |= game.hands != game.before.hands or e.pile != game.pile
                self._change_pile(self._game, e.pile)
                if e.turn not in (game.turn, game.knocker):
                    self._tell(log.SetTurn(e.turn))
                self._game.turn = e.turn

    def _ending(self, game: _Game, e: Any) -> None:
        match self._kind:
            case "RoundOver":
                by_last_move = game.ending() is not None and game.last in _MOVES
                kept = self._step(log.RoundOver(by_last_move))
                game.over = True
                if by_last_move:
                    game.before, game.revised = kept.before, kept.revised
            case "Settle":
                reason = Reason.DEALER_SCHOEPFUNG if e.dealt_schoepfung else game.ending()
                assert reason
                self._pay(game, reason, _losers(game, reason))
            case "Agree":
                kept = replace(game, told=len(self.told))
                played = replace(game.scored or game, names=game.names)
                self._pay(played, Reason.AGREED, tuple(sorted(set(e.losers))))
                self._game.before = kept
            case "Reopen" if game.scored:
                played, kept = game.scored, self._step(log.Reopen())
                self._game = replace(
                    played, names=game.names, over=True, last="Reopen", before=kept
                )
                self._game.doubted = frozenset(played.players())
            case "Announced":
                self._tell(log.Announced())
            case "DealAgain":
                self._step(log.DealAgain(bool(e.for_good)))
                if game.phase in ("deal", "reread", "play"):
                    self._end_round(game)
            case "Undo" if game.phase == "deal" and game.turned_up:
                game.turned_up = False
            case "Undo" | "TakeBack":
                self._step_back(game)

    def _tell(self, *entries: log.Entry) -> None:
        self.told += [(self._at, entry) for entry in entries]

    def _step(self, *entries: log.Entry) -> _Game:
        """Begins a change that can be undone. Returns the moment before it."""
        game = self._game
        before = game.before = replace(game, told=len(self.told))
        game.last, game.revised, game.scored = self._kind, _NONE, None
        self._tell(*entries)
        return before

    def _step_back(self, game: _Game) -> _Game:
        assert game.before
        back = self._game = replace(game.before)
        stays = log.Announced if game.last == "MoveSeat" else log.Announced | log.Rename
        self.told[back.told :] = [
            row for row in self.told[back.told :] if isinstance(row[1], stays)
        ]
        back.names = back.names if game.last == "MoveSeat" else game.names
        latest = game.scored or game
        if back.phase == latest.phase == "play":
            back.turned_up, back.face_down = latest.turned_up, back.face_down | latest.face_down
            back.doubted, back.revised = (
                back.doubted | latest.revised,
                back.revised | latest.revised,
            )
        return back

    def _turn(self, game: _Game, move: log.Swap | log.Push | log.Knock) -> None:
        self._step(move)
        game.doubted |= game.players() - game.sure_hands().keys()
        game.turn, game.move = game.left_of(move.seat), move

    def _change_pile(self, game: _Game, pile: Cards) -> None:
        if pile != game.pile:
            self._tell(log.Exchange(None, pile - game.pile, game.pile - pile))
            game.pile = pile

    def _pay(self, game: _Game, reason: Reason, losers: tuple[int, ...]) -> None:
        sinking = [seat for seat in losers if game.stakes[seat] == 0]
        if spared := sinking == game.still_in():
            losers, sinking = (), []
        stakes = {seat: max(0, left - (seat in losers)) for seat, left in game.stakes.items()}
        out, pot = game.out | {*sinking}, game.pot + len(losers) - len(sinking)
        hands = {s: _NONE if s in game.doubted or len(h) > 3 else h for s, h in game.hands.items()}
        pile = game.pile if reason is Reason.DEALER_SCHOEPFUNG else game.face_up
        move = game.move
        three = move.seat if isinstance(move, log.Swap) and len(move.gave) == 3 else None
        given = game.round, reason, game.dealer, hands, pile, losers, spared, stakes
        self._tell(log.Settle(Verdict(*given, tuple(sorted(out)), pot, three)))
        paid = replace(game, stakes=stakes, out=out, pot=pot, sitting_out=_NONE, last=self._kind)
        self._end_round(paid, next_round=True)
        self._game.scored = game

    def _end_round(self, game: _Game, next_round: bool = False) -> None:
        kept = game.stakes, game.out, game.pot, game.round + next_round, game.dealer, game.names
        after = self._game = _Game("gather", *kept, game.sitting_out)
        after.last, after.before = game.last, game.before
        if len(after.players()) < 2:
            after.sitting_out = _NONE
        if len(after.still_in()) == 1:
            after.phase = "won"
        elif next_round or after.dealer not in after.players():
            after.dealer = after.left_of(after.dealer)


def _losers(game: _Game, reason: Reason) -> tuple[int, ...]:
    if reason is Reason.DEALER_SCHOEPFUNG:
        return (game.dealer,)
    if safe := _SCHNAPP.holders(game.sure_hands(), "schoepfung"):
        return tuple(seat for seat in game.players() if seat not in safe)
    return _SCHNAPP.losers(game.hands)


def _trade(game: _Game, e: Any) -> None:
    if e.seat and e.seat not in game.sure_hands():
        game.doubted |= {e.seat}
    game.hands = {s: h - e.gave | (e.took if s == e.seat else _NONE) for s, h in game.hands.items()}
    game.pile, game.face_down = game.pile - e.took | e.gave, game.face_down - e.gave


def _reseat(game: _Game) -> None:
    if game.phase != "lobby" and game.dealer not in game.players():
        game.dealer = game.left_of(game.dealer)
    if game.phase == "deal":
        game.hands = {seat: game.hands.get(seat, _NONE) for seat in game.players()}


def _moved(by_seat: Mapping[int, T], seat: int, to: int) -> dict[int, T]:
    return dict(sorted((to if s == seat else s, v) for s, v in by_seat.items() if s != to))
