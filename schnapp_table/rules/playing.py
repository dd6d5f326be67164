"""The steps inside a round: the moves, and what becomes known about the hands."""

from dataclasses import replace
from typing import Any

from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.changes import READING, IllegalStep, need, no_cards, step, step_back
from schnapp_table.rules.game import Game, Phase


def read(game: Game, entry: log.Read) -> Game:
    card, seat = entry.card, entry.seat
    need(_dealing(game) and seat in (None, *game.players), "no hand to read")
    need(game.phase is not Phase.PLAY or card not in game.pile, "that card is in the pile")
    hands = {s: h | {card} if s == seat else h - {card} for s, h in game.hands.items()}
    return replace(game, hands=hands, leftovers=game.leftovers - {card})


def forget(game: Game, entry: log.Forget) -> Game:
    need(_dealing(game) and entry.seat in game.players, "no hand to forget")
    hands = {**game.hands, entry.seat: frozenset()}
    return replace(game, hands=hands, doubted=game.doubted - {entry.seat})


def dealt(game: Game, entry: log.Dealt) -> Game:
    pile = entry.pile
    need(game.phase is Phase.DEAL and len(pile) <= 3, "no deal is under way")
    need(_in_no_hand(game, pile), "a card of the pile is in a hand")
    laid = {"pile": pile, "first_pile": pile, "turned_up": game.turned_up}
    # Undo goes back to before the pile was turned up, so that it is no longer named.
    face_down = replace(game, turned_up=False)
    return step(face_down, entry, phase=Phase.PLAY, turn=game.left_of(game.dealer), **laid)


def swap(game: Game, entry: log.Swap) -> Game:
    """The rules allow one card or three. Two are followed all the same, if people play on."""
    need(len(entry.gave) == len(entry.took) > 0, "a swap gives as many cards as it takes")
    need(entry.seat in game.players, "that seat does not play")
    known = entry.gave <= game.hands[entry.seat]
    need(known or entry.seat in game.unsure, "wrong cards")
    return _turn(game, entry, pushes=0, **_traded(game, entry))


def push(game: Game, entry: log.Push) -> Game:
    # If a new pile was due and play goes on without one, the count starts again.
    return _turn(game, entry, pushes=game.pushes % len(game.players) + 1)


def knock(game: Game, entry: log.Knock) -> Game:
    need(game.may_knock, "no knock now")
    return _turn(game, entry, knocker=entry.seat, pushes=0)


def new_pile(game: Game, entry: log.NewPile) -> Game:
    pile = entry.pile
    need(bool(game.to_move) and game.pile_due, "not everyone has pushed")
    need(len(pile) == 3 and _in_no_hand(game, pile) and not pile & game.pile, "not three new cards")
    buried = game.buried | game.pile if entry.on_top else game.buried
    cards = {"pile": pile, "seen": frozenset(), "buried": buried}
    return step(game, entry, pushes=0, moves=(*game.moves, entry), **cards)


def exchange(game: Game, entry: log.Exchange) -> Game:
    need(game.phase is Phase.PLAY and entry.seat in (None, *game.players), "no round is played")
    changes = _traded(game, entry)
    changes["moves"] = (*game.moves, entry)
    if entry.seat is not None:
        return step(game, entry, **changes)
    return replace(game, turned_up=game.turned_up and not entry.may_be_a_packet, **changes)


def set_turn(game: Game, entry: log.SetTurn) -> Game:
    need(game.phase is Phase.PLAY and entry.seat in game.players, "that seat does not play")
    need(entry.seat != game.knocker, "the knocker has no further turn")
    if entry.seat == game.turn and not game.over:
        return game
    skipped = game.lap.index(entry.seat)
    moved = {"turn": entry.seat, "turns_taken": game.turns_taken + skipped}
    return step(game, entry, pushes=0, over=False, **moved)


def doubt(game: Game, entry: log.Doubt) -> Game:
    seats = frozenset(entry.seats)
    need(game.phase is Phase.PLAY and seats <= set(game.players), "no hand to doubt")
    return replace(
        game,
        doubted=game.doubted | seats,
        showing={seat: cards for seat, cards in game.showing.items() if seat not in seats},
        shown=game.shown - seats,
        revised=game.revised | seats,
        lapsed=game.lapsed or entry.lapse,
    )


def shown(game: Game, entry: log.Shown) -> Game:
    seat, hand = entry.seat, entry.hand
    need(game.phase is Phase.PLAY and seat in game.players and len(hand) == 3, "no hand to show")
    robbed = {other for other, held in game.hands.items() if held & hand} - {seat}
    return replace(
        game,
        hands={other: hand if other == seat else held - hand for other, held in game.hands.items()},
        pile=game.pile - hand,
        doubted=(game.doubted | robbed) - {seat},
        shown=game.shown - robbed | {seat},
        revised=game.revised | robbed | {seat},
    )


def read_again(game: Game, entry: log.ReadAgain) -> Game:
    need(game.phase in (Phase.PLAY, Phase.REREAD), "no round to read again")
    need(entry.turn in (None, *game.players), "that seat does not play")
    played = step_back(game, restoring=False) if game.phase is Phase.REREAD else game
    return step(played, entry, phase=Phase.REREAD, hands=no_cards(game))


def resume(game: Game, entry: log.Resume) -> Game:
    if game.phase is not Phase.REREAD or game.before is None:
        raise IllegalStep("no hands are being read again")
    whole = game.all_dealt and len(entry.pile) == 3 and _in_no_hand(game, entry.pile)
    need(whole, "not all hands are read")
    need(entry.turn in game.players, "that seat does not play")
    played = game.before
    if (game.hands, entry.pile, entry.turn) == (played.hands, played.pile, played.turn):
        return step(played, entry)
    missed = played.lap.index(entry.turn)
    moved = {"turn": entry.turn, "turns_taken": played.turns_taken + missed, "pushes": 0}
    return step(played, entry, hands=game.hands, pile=entry.pile, lapsed=True, **moved)


def _dealing(game: Game) -> bool:
    """Cards may be read one by one until the first turn, also after the pile has been laid."""
    return game.phase in READING or (game.phase is Phase.PLAY and not game.turns_taken)


def _in_no_hand(game: Game, cards: Cards) -> bool:
    return not any(cards & hand for hand in game.hands.values())


def _traded(game: Game, entry: log.Swap | log.Exchange) -> dict[str, Any]:
    gave, took = entry.gave, entry.took
    need(took <= game.pile and not gave & game.pile, "wrong cards")
    need(len(game.pile) - len(took) + len(gave) <= 3, "the pile has three cards at most")
    hands = {seat: hand - gave for seat, hand in game.hands.items()}
    doubted = game.doubted
    if entry.seat is not None:
        hands[entry.seat] |= took
        doubted |= {entry.seat} if entry.seat in game.unsure else set()
    pile = game.pile - took | gave
    centre = {"pile": pile, "seen": frozenset(), "face_down": game.face_down - gave}
    return {"hands": hands, "doubted": doubted, **centre}


def _turn(game: Game, move: log.Swap | log.Push | log.Knock, **changes: Any) -> Game:
    need(game.to_move[:1] == (move.seat,), "out of turn")
    # From here on, a seat with too few or too many cards cannot become sure by a mere count.
    changes["doubted"] = game.doubted.union(game.unsure)
    turn, moves = game.left_of(move.seat), (*game.moves, move)
    return step(game, move, turn=turn, turns_taken=game.turns_taken + 1, moves=moves, **changes)
