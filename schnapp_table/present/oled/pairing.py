"""The code that pairs a phone: to scan on the left, and to type on the right."""

from functools import lru_cache

from schnapp_table.datatypes.state import PairingScreen
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas, box
from schnapp_table.present.oled.font import HEADLINE, Sprite, capitals, doubled, text
from schnapp_table.present.oled.messages import Wording
from schnapp_table.present.oled.parts import draw_lines
from schnapp_table.present.oled.wrapping import wrap

_LEFT = HEIGHT + 1
_ROOM = WIDTH - _LEFT
_LONGEST_LINK = 230  # bytes: 53 modules, a pixel each. Up to 53 bytes, a module has two pixels.


def draw_pairing(screen: PairingScreen, words: Wording, canvas: Canvas) -> None:
    # Dark on light, as on paper: not every phone reads a code the other way round.
    code = _qr_code(f"{screen.address}#{screen.code}".encode()[:_LONGEST_LINK])
    canvas.put(box(HEIGHT, HEIGHT), 0, 0)
    canvas.centre(code, (HEIGHT - code.height) // 2, 0, HEIGHT)
    canvas.centre(text(words.say("screen.scan")), 0, _LEFT, _ROOM)
    address = screen.address.removeprefix("http://").rstrip("/")
    lines = wrap(address, _ROOM)
    if len(lines) > 1:  # before the port is a better place to break than any
        lines = wrap(address.replace(":", "\n:", 1), _ROOM)
    draw_lines(canvas, lines[:4], 10, HEIGHT - HEADLINE - 12, _LEFT, _ROOM)
    bold = capitals(screen.code, bold=True).width <= _ROOM
    canvas.centre(capitals(screen.code, bold=bold), HEIGHT - HEADLINE, _LEFT, _ROOM)


@lru_cache(maxsize=1)
def _qr_code(link: bytes) -> Sprite:
    from qrcodegen import QrCode  # most evenings never need it

    code = QrCode.encode_binary(link, QrCode.Ecc.LOW)
    span = range(code.get_size())
    rows = (int("".join("01"[code.get_module(x, y)] for x in span), 2) for y in span)
    sprite = Sprite(len(span), tuple(rows))
    return doubled(sprite) if 2 * sprite.width < HEIGHT else sprite
