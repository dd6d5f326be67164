"""The players: as a row along the bottom, or as a list with something beside each name."""

from collections.abc import Sequence
from typing import NamedTuple

from schnapp_table.datatypes.state import Player, PublicGame
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas, box, dots, frame
from schnapp_table.present.oled.font import GLYPHS, LINE, Sprite, beside, text
from schnapp_table.present.oled.messages import Wording
from schnapp_table.present.oled.wrapping import shortened
from schnapp_table.present.texts import seat_label

ROW_HEIGHT = 16
ROW_TOP = HEIGHT - ROW_HEIGHT
_POT_WIDTH = 20
_ENTRY_HEIGHT = LINE + 1
_NOTHING = Sprite(0, ())


def draw_row(canvas: Canvas, game: PublicGame, words: Wording) -> None:
    """Each player above their stakes, and the pot. "!" has knocked, and "?" will have to show."""
    room = WIDTH - _POT_WIDTH - 2
    width = room // max(len(game.players), 1)
    left = (room - width * len(game.players)) // 2
    for player in game.players:
        if player.seat == game.turn:
            canvas.put(box(width, ROW_HEIGHT, corner=1), left, ROW_TOP)
        marks = text("!" * (player.seat == game.knocker) + "?" * player.unsure)
        label = text(words.label(player.seat, width - 3 - marks.width))
        canvas.centre(beside([label, marks] if marks.width else [label]), ROW_TOP + 1, left, width)
        stakes = stakes_sprite(player, game, width - 3)
        if game.turn and player.seat in game.called and width > backs(0).width:
            stakes = backs(player.cards_read)
        canvas.centre(stakes, HEIGHT - 6 - (stakes.height > 5), left, width)
        left += width
    canvas.put(dots(ROW_HEIGHT), WIDTH - _POT_WIDTH - 1, ROW_TOP)
    canvas.centre(text(words.say("word.pot")), ROW_TOP + 1, WIDTH - _POT_WIDTH, _POT_WIDTH)
    canvas.centre(text(str(game.pot)), HEIGHT - 7, WIDTH - _POT_WIDTH, _POT_WIDTH)


def stakes_sprite(player: Player, game: PublicGame, width: int) -> Sprite:
    """Coins to count if the richest player's fit, and a coin with a number if not."""
    if player.out or player.sitting_out:
        return GLYPHS["out" if player.out else "pause"]
    if not player.stakes:
        return GLYPHS["waves"]
    most = max(each.stakes for each in game.players)
    for coin in (GLYPHS["coin"], GLYPHS["edge"]):
        if most <= 4 and most * (coin.width + 1) <= width:
            return beside([coin] * player.stakes)
    number = text(str(player.stakes))
    return beside([GLYPHS["coin"], number]) if number.width + 6 <= width else number


def backs(count: int) -> Sprite:
    """Three cards, lit once they are read; or a number, when there are more."""
    if count > 3:
        return beside([text(str(count)), box(4, 7)], gap=1)
    return beside([box(4, 7)] * count + [frame(4, 7)] * (3 - count))


class Entry(NamedTuple):
    seat: int | None  # None: the centre
    sign: Sprite = _NOTHING
    lit: bool = False


def draw_list(
    canvas: Canvas, entries: Sequence[Entry], words: Wording, top: int, bottom: int = HEIGHT
) -> None:
    """In as few columns as the height allows, so that the names have room."""
    if not entries:
        return
    columns = -(-len(entries) // ((bottom - top + 1) // _ENTRY_HEIGHT))
    rows = -(-len(entries) // columns)
    step = min((bottom - top + 1) // rows, _ENTRY_HEIGHT + 3)
    top += (bottom - top + 1 - step * rows + step - _ENTRY_HEIGHT) // 2
    # The sign goes first, so that it stays nearer to its own name than to the next column's.
    indent = 1 + max(entry.sign.width and entry.sign.width + 4 for entry in entries)
    room = (WIDTH + 2) // columns - 3 - indent
    labels = [text(_list_label(entry.seat, room, words)) for entry in entries]
    width = indent + max(label.width for label in labels) + 1
    gap = max((WIDTH - width * columns) // (columns + 1), 2)
    left = (WIDTH + gap - (width + gap) * columns) // 2
    for number, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        column, row = divmod(number, rows)
        x, y = left + column * (width + gap), top + row * step
        if entry.lit:
            canvas.put(box(width, LINE), x, y)
        canvas.put(entry.sign, x + 1, y + 1 + (entry.sign.height == 5))
        canvas.put(label, x + indent, y + 1)


def _list_label(seat: int | None, width: int, words: Wording) -> str:
    if seat is None:
        return shortened(words.say("word.centre"), width)
    label, numbered = words.label(seat, width), seat_label(words.language, seat)
    return numbered if label == str(seat) and text(numbered).width <= width else label
