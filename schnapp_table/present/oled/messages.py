"""The top of a screen: one headline that can be read across the table, and small words below it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas, box
from schnapp_table.present.oled.font import HEADLINE, LINE, Sprite, can_draw, capitals
from schnapp_table.present.oled.parts import TEXT_WIDTH, Page, draw_lines, draw_position, in_groups
from schnapp_table.present.oled.wrapping import shortened, wrap_by_sense
from schnapp_table.present.texts import NAMELESS, Names, say, seat_names, usable_names

HEADLINE_HEIGHT = HEADLINE + 2
HEADLINE_WIDTH = WIDTH - 2
ALL_ROWS = (HEIGHT - HEADLINE_HEIGHT) // LINE

Body = Callable[[Canvas, int], None]  # draws the rest of the screen, from that row down


class Message(NamedTuple):
    headline: str
    detail: str = ""
    urgent: bool = False  # the headline is dark on a lit bar
    aside: bool = False  # the detail is, since it is not about the headline


class Wording:
    """The table's texts, with the players' names as far as the OLED has letters for them."""

    def __init__(self, language: str, names: Names) -> None:
        self.language = language
        # An emoji is left out, but a name in another alphabet gives way to the seat's number.
        self.names = usable_names(
            {
                seat: "".join(filter(can_draw, name))
                for seat, name in usable_names(names).items()
                if all(can_draw(each) for each in name if each.isalpha())
            }
        )

    def say(self, key: str, *seats: int, **fields: object) -> str:
        return say(self.language, key, *seats, names=self.names, **fields)

    def message(self, key: str, *seats: int, **fields: object) -> Message:
        """The text's first line is the headline. Its names are cut down until it fits."""

        def first_line(names: Names) -> str:
            return say(self.language, key, *seats, names=names, **fields).partition("\n")[0]

        detail = self.say(key, *seats, **fields).partition("\n")[2]
        whole, first = first_line(self.names), first_line(self._shorter(lambda n: n.split()[0]))
        for headline in (whole, first):
            if _fits(headline, bold=True):
                return Message(headline, detail)
        cut = (self._shorter(partial(shortened, width=width)) for width in (60, 50, 40, 30))
        for headline in (whole, first, *map(first_line, cut), first_line(NAMELESS)):
            if _fits(headline, bold=False):
                return Message(headline, detail)
        if len(seats) > 1:
            listed = seat_names(self.language, *seats).lower()
            headline = headline.lower().replace(listed, self.say("word.several"))
        return Message(headline, detail)

    def label(self, seat: int, width: int) -> str:
        """The seat's name if enough of it fits to tell it from the others, and else its number."""
        for shorten in (str, lambda name: name.split()[0], partial(shortened, width=width)):
            name = self._shorter(shorten).get(seat, "")
            if name and name == shortened(name, width) and (name[-1] != "…" or len(name) > 3):
                return name
        return str(seat)

    def _shorter(self, shorten: Callable[[str], str]) -> Names:
        """A name stays whole where its short form would be another's too."""
        short = {seat: shorten(name) for seat, name in self.names.items()}
        taken = [name.upper() for name in short.values()]
        return {
            seat: name if taken.count(name.upper()) == 1 else self.names[seat]
            for seat, name in short.items()
        }


def _fits(headline: str, *, bold: bool) -> bool:
    return capitals(headline, bold=bold).width <= HEADLINE_WIDTH


def headline_sprite(headline: str) -> Sprite:
    if _fits(headline, bold=True):
        return capitals(headline, bold=True)
    narrow = partial(capitals, bold=False)
    return narrow(shortened(headline, HEADLINE_WIDTH, narrow))


def pages_above(body: Body, messages: Sequence[Message]) -> list[Page]:
    """The messages take turns, two lines at a time, while the body below them stays in place."""
    rows = max(len(wrap_by_sense(each.detail, TEXT_WIDTH, 2)[:2]) for each in messages)
    top = HEADLINE_HEIGHT + LINE * rows + 1

    def draw(header: Page, canvas: Canvas) -> None:
        header(canvas)
        body(canvas, top + 1)

    return [partial(draw, header) for each in messages for header in _headers(each, 2, top)]


def text_pages(message: Message) -> list[Page]:
    """With no body, the words have the whole screen."""
    if not _fits(message.headline, bold=False):
        message = message._replace(detail=f"{message.headline}\n{message.detail}")
    return list(_headers(message, ALL_ROWS, HEIGHT))


def _headers(message: Message, rows: int, bottom: int) -> Iterator[Page]:
    groups = in_groups(wrap_by_sense(message.detail, TEXT_WIDTH, rows), rows) or [()]
    top, height = HEADLINE_HEIGHT, bottom - HEADLINE_HEIGHT

    def draw(number: int, canvas: Canvas) -> None:
        if message.urgent:
            canvas.put(box(WIDTH, HEADLINE_HEIGHT), 0, 0)
        canvas.centre(headline_sprite(message.headline), 1)
        if message.aside:
            canvas.put(box(WIDTH, height), 0, top)
        draw_lines(canvas, groups[number], top, height)
        draw_position(canvas, number, len(groups), top + 1, height - 2)

    return (partial(draw, number) for number in range(len(groups)))
