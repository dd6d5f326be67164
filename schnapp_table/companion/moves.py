"""The latest moves of the running round, for whoever looked away."""

from collections.abc import Mapping, Sequence

from schnapp_table.datatypes.events import Event, Knocked, PileReplaced, Pushed, Swapped, TakenBack
from schnapp_table.datatypes.state import PublicState, Stage
from schnapp_table.present.texts import listed, say
from schnapp_table.rules.cards import Cards, highest_first

SHOWN = 3


def moves_after(
    moves: tuple[Event, ...], state: PublicState, events: Sequence[Event]
) -> tuple[Event, ...]:
    if state.game.stage not in (Stage.PLAY, Stage.SHOWDOWN):
        return ()
    for event in events:
        match event, moves:
            case Swapped(seat), (*earlier, Swapped() as last) if last.seat == seat:
                moves = (*earlier, event)  # the mover has amended it
            case Swapped() | Pushed() | Knocked() | PileReplaced(), _:
                moves = (*moves, event)
            case TakenBack(), _:
                moves = ()  # it may have taken several with it
    return moves[-SHOWN:]


def move_text(move: Event, names: Mapping[int, str], language: str) -> str:
    def titles(cards: Cards) -> str:
        return listed(language, [card.title(language) for card in highest_first(cards)] or ["?"])

    match move:
        case Swapped(seat, gave, took):
            key = "voice.swap_three" if len(gave) == 3 else "voice.swap"
            return say(language, key, seat, names=names, gave=titles(gave), took=titles(took))
        case Pushed(seat):
            return say(language, "screen.pushed", seat, names=names)
        case Knocked(seat):
            return say(language, "voice.knock", seat, names=names)
        case PileReplaced(cards):
            return say(language, "voice.new_pile", cards=titles(cards))
    return ""
