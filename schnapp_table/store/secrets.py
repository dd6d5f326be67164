"""Which cards of a log may leave the table. Replays, scripts and backups get no others.

A log also holds cards of rounds that have no verdict, and the table cannot always tell where the
next deal began. So nothing is let out for want of a reason to hide it. A card is let out only as
part of a verdict that stands, of that round's first pile, or of a pile in which it lay face up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.store.database import Database, Position, Row
from schnapp_table.store.history import Round, fold
from schnapp_table.store.recorder import FOREIGN

_NO_CARDS: Cards = frozenset()


class PublicPlay(NamedTuple):
    """What may be told of a round with a verdict. Cards that may not are missing."""

    piles: tuple[Cards, ...]  # the first, and then the one after each move
    moves: tuple[log.Move, ...]


def public_play(played: Round) -> PublicPlay:
    moves, first_pile = played.ended.moves, played.ended.first_pile
    piles = list(accumulate(moves, _pile_after, initial=first_pile))
    seen = [first_pile, *(played.turned_up.get(id(move), _NO_CARDS) for move in moves)]
    # A card that was seen is public from when it was laid until it was taken, and no longer:
    # the next deal may bring it back face down.
    for n in range(1, len(piles)):
        seen[n] = (seen[n] | seen[n - 1]) & piles[n]
    for n in reversed(range(len(moves))):
        seen[n] |= seen[n + 1] & piles[n]
    return PublicPlay(tuple(seen), tuple(map(_only, moves, seen, seen[1:])))


def public_recording(stored: Database, game: int, played: Round) -> str:
    """Empty unless the table itself proved a verdict, with no sign of another deal before it.

    Where people had to say who pays, any reading may be the next deal's, even of a public card.
    """
    if played.proved is None:
        return ""
    cards = _NO_CARDS.union(*played.verdict.hands.values(), *public_play(played).piles)
    public = {FOREIGN, *map(str, cards)}
    notes, in_play = [], False
    for note in stored.recorded(game, *played.proved).splitlines(keepends=True):
        match note.split()[1:]:
            case ["dealt"]:
                in_play = True
            case ["deal"] if in_play:
                return ""
            case ["on" | "off" as verb, card, reader] if card not in public:
                if in_play and verb == "on" and reader not in CENTRE:
                    return ""
                continue
        notes.append(note)
    return "".join(notes)


def public_log(number: int, rows: Sequence[Row]) -> Iterator[Row]:
    """A log that adds up to the same game and the same replays."""
    let_out: set[int] = set()  # the ids of verdicts and deals
    moves: dict[int, tuple[log.Entry, ...]] = {}
    for played in fold(number, rows).rounds:
        let_out |= {id(played.verdict), id(played.ended.deal)}
        (_, *piles), public_moves = public_play(played)
        for move, public, pile in zip(played.ended.moves, public_moves, piles, strict=True):
            moves[id(move)] = (move,) if public is move else (public, log.TurnUp(pile))

    def told(entry: log.Entry) -> tuple[log.Entry, ...]:
        if id(entry.verdict if isinstance(entry, log.Settle) else entry) in let_out:
            return (entry,)
        if isinstance(entry, log.TurnUp | log.Shown):
            return ()
        return moves.get(id(entry)) or (_without_cards(entry),)

    entries = ((row.at, entry) for row in rows for entry in told(row.entry))
    return (Row(Position(number, step), *dated) for step, dated in enumerate(entries, 1))


def _without_cards(entry: log.Entry) -> log.Entry:
    """The rules look at no card, so a log is as legal with this entry as with the real one."""
    match entry:
        case log.Dealt():
            return log.Dealt(_NO_CARDS)
        case log.Settle(verdict):
            hands = dict.fromkeys(verdict.hands, _NO_CARDS)
            return log.Settle(replace(verdict, hands=hands, pile=_NO_CARDS))
        case log.Swap() | log.Exchange() | log.NewPile():
            return _only(entry, _NO_CARDS, _NO_CARDS)
    return entry


def _pile_after(pile: Cards, move: log.Move) -> Cards:
    match move:
        case log.Swap() | log.Exchange():
            return pile - move.took | move.gave
        case log.NewPile():
            return move.pile
    return pile


def _only(move: log.Move, before: Cards, after: Cards) -> log.Move:
    match move:
        case log.Swap() | log.Exchange():
            return replace(move, gave=move.gave & after, took=move.took & before)
        case log.NewPile():
            return log.NewPile(move.pile & after)
    return move
