"""The pages of a verdict: why, and the hands. Who pays is the headline of them all."""

from collections.abc import Sequence
from functools import partial

from schnapp_table.present.explain import (
    explain_verdict,
    hand_text,
    headline_key,
    now_swimming,
    pile_is_schoepfung,
)
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas
from schnapp_table.present.oled.font import LINE, text
from schnapp_table.present.oled.messages import Message, Wording, pages_above, text_pages
from schnapp_table.present.oled.parts import Page, draw_cards, in_groups
from schnapp_table.present.texts import seat_label
from schnapp_table.rules.cards import highest_first
from schnapp_table.rules.verdict import Verdict


def _who_pays(verdict: Verdict, words: Wording) -> Message:
    key = headline_key(verdict.losers, verdict.out)
    return words.message(key, *verdict.losers)._replace(urgent=True)


def why_pages(verdict: Verdict, words: Wording) -> list[Page]:
    headline, sentences = explain_verdict(verdict, words.language, words.names)
    message = _who_pays(verdict, words)
    has_points = headline != words.say(headline_key(verdict.losers, verdict.out), *verdict.losers)
    if message.headline != headline and (len(verdict.losers) > 1 or has_points):  # it had no room
        sentences = (f"{headline}.", *sentences)
    pages = text_pages(message._replace(detail=" ".join(sentences)))
    if swimming := now_swimming(verdict):
        # Not worth a page of its own, since the stakes show it too.
        detail = " ".join([*sentences, words.say("screen.swims", *swimming)]) + "."
        return min(text_pages(message._replace(detail=detail)), pages, key=len)
    return pages


def hand_pages(verdict: Verdict, words: Wording) -> list[Page]:
    """The losers' hands come first. Seat None is the pile, where that is the Schöpfung."""
    read = [seat for seat in sorted(verdict.hands) if verdict.hands[seat]]
    seats: list[int | None] = [*sorted(read, key=lambda seat: seat not in verdict.losers)]
    if pile_is_schoepfung(verdict):
        seats.insert(0, None)
    bodies = (partial(_draw_hands, verdict, group, words) for group in in_groups(seats, 2))
    return [page for body in bodies for page in pages_above(body, [_who_pays(verdict, words)])]


def _draw_hands(
    verdict: Verdict, seats: Sequence[int | None], words: Wording, canvas: Canvas, top: int
) -> None:
    height = min((HEIGHT - top + 1) // len(seats), 36)
    for seat in seats:
        cards = verdict.pile if seat is None else verdict.hands[seat]
        kind = text(hand_text(verdict.card_game, cards, words.language))
        if seat is None:
            label = words.say("word.centre")
        elif seat in words.names:
            label = words.label(seat, WIDTH - 8 - kind.width)
        else:
            label = seat_label(words.language, seat)
        canvas.put(text(label), 1, top)
        canvas.put(kind, WIDTH - 2 - kind.width, top)
        shown = [*highest_first(cards), None, None][:3]
        draw_cards(canvas, shown, top + LINE - 1, height - LINE, words.language)
        top += height
