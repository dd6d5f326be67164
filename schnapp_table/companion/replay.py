"""A past round from the archive, put into words for the page."""

from schnapp_table.companion.verdicts import show_hand, show_verdict
from schnapp_table.companion.words import word
from schnapp_table.present.texts import move_text, seat_label, usable_names
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message
from schnapp_table.rules.cards import Card, Cards, highest_first


def replay(retold: Message, language: str) -> Message:
    verdict, steps = wire.decode(retold["verdict"]), wire.decode(retold["frames"])
    names = usable_names(verdict.names)
    frames: list[Message] = []
    slots: list[Card] = []
    for move, pile, hands in steps:
        if move:
            text = move_text(move, language, names)
        elif frames:
            text = word(language, "move.changed")
        else:
            text = word(language, "move.dealt", who=seat_label(language, verdict.dealer, names))
        fresh = pile.symmetric_difference(slots) if frames else ()
        slots = _in_place(slots, pile)
        mover = getattr(move, "seat", None)  # a new pile has none
        frames.append(
            {
                "text": text,
                "pile": list(map(str, slots)),
                "fresh": sorted(map(str, fresh)),
                "hands": [
                    show_hand(verdict, seat, hand, names, language) | {"lit": seat == mover}
                    for seat, hand in sorted(hands.items())
                ],
            }
        )
    return {"frames": frames, "verdict": show_verdict(verdict, language)}


def _in_place(slots: list[Card], pile: Cards) -> list[Card]:
    """The cards that stay keep their slots."""
    new = iter(highest_first(pile.difference(slots)))
    laid = [card if card in pile else next(new, None) for card in slots]
    return [card for card in (*laid, *new) if card]
