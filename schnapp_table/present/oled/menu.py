"""The menu: its title, the marked line in large type, and the neighbours that fit."""

from schnapp_table.datatypes.state import Holding, MenuScreen
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas, box
from schnapp_table.present.oled.font import HEADLINE, LINE, Sprite, capitals, text
from schnapp_table.present.oled.messages import Wording
from schnapp_table.present.oled.parts import TEXT_WIDTH, draw_lines, draw_position
from schnapp_table.present.oled.wrapping import shortened, wrap
from schnapp_table.present.texts import line_text, title_text

_FOOT = HEIGHT - LINE


def draw_menu(menu: MenuScreen, holding: Holding | None, words: Wording, canvas: Canvas) -> None:
    title = wrap(title_text(menu, words.language, words.names), TEXT_WIDTH)[:2]
    top = LINE * len(title) + 1
    draw_lines(canvas, title, -1, top)
    canvas.put(box(WIDTH, 1), 0, top - 1)
    _draw_lines(menu, words, canvas, top + 1)
    if holding and holding.held:
        canvas.put(box(WIDTH, LINE), 0, _FOOT)
    keys = words.say(f"let_go.{holding.action}" if holding else "screen.menu_keys")
    canvas.centre(text(keys), _FOOT + 1)


def _draw_lines(menu: MenuScreen, words: Wording, canvas: Canvas, top: int) -> None:
    texts = [line_text(line, words.language, words.names) for line in menu.lines]
    marked = _large(texts[menu.selected])
    marked_height = (HEADLINE + 1) * len(marked) + 1
    others = (_FOOT - 1 - top - marked_height) // LINE
    # What comes next matters more than what has been passed.
    first = max(0, min(menu.selected - others // 3, len(texts) - 1 - others))
    if len(texts) > others + 1:
        draw_position(canvas, menu.selected, len(texts), top, _FOOT - 1 - top)
    for number in range(first, min(len(texts), first + others + 1)):
        if number == menu.selected:
            canvas.put(box(WIDTH - 2, marked_height), 0, top)
            for row, sprite in enumerate(marked):
                canvas.put(sprite, 1, top + 1 + (HEADLINE + 1) * row)
            top += marked_height
        else:
            canvas.put(text(shortened(texts[number], TEXT_WIDTH - 1)), 1, top + 1)
            top += LINE


def _large(line: str) -> list[Sprite]:
    """On one line or two, and bold if that fits."""
    words = line.split()
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) - 1, 0, -1)]
    for bold in (True, False):
        for rows in ((line,), *splits):
            sprites = [capitals(row, bold=bold) for row in rows]
            if all(sprite.width <= TEXT_WIDTH for sprite in sprites):
                return sprites

    def narrow(row: str) -> Sprite:
        return capitals(row, bold=False)

    return [
        narrow(shortened(row, TEXT_WIDTH, narrow)) for row in wrap(line.upper(), TEXT_WIDTH)[:2]
    ]
