"""The cards as SVG, for the virtual table. Each stands alone: no ids, styles or fonts to load."""

from html import escape

from reportlab.pdfbase.pdfmetrics import stringWidth

from schnapp_table.printing import card as design
from schnapp_table.printing.designs import DESIGNS, picture
from schnapp_table.printing.marks import Font, Group, Mark, Shape, Text
from schnapp_table.rules.cards import Card

_FONTS: dict[Font, str] = {
    "Times-Bold": 'font-family="Times New Roman,Times,serif" font-weight="bold"',
    "Helvetica": 'font-family="Helvetica,Arial,sans-serif"',
    "Helvetica-Bold": 'font-family="Helvetica,Arial,sans-serif" font-weight="bold"',
}


def card_svg(card: Card, language: str) -> str:
    return _document(picture(card, language))


def back_svg(game: str) -> str:
    own = DESIGNS[game]
    return _document(own.in_poker_size(own.back(False), own.ground))


def _document(drawing: Mark) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {design.WIDTH} {design.HEIGHT}" '
        f'stroke-linecap="round" stroke-linejoin="round">{_element(drawing)}</svg>'
    )


def _element(mark: Mark) -> str:
    match mark:
        case Shape():
            pen = f' stroke="{mark.stroke}" stroke-width="{mark.width:g}"' if mark.stroke else ""
            return f'<path d="{mark.path}" fill="{mark.fill or "none"}"{pen}/>'
        case Text():
            # A browser without Times takes a wider font, and the name would run into the numbers.
            width = stringWidth(mark.text, mark.font, mark.size)
            return (
                f'<text x="{mark.x:g}" y="{mark.y:g}" font-size="{mark.size:g}" '
                f'textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs" '
                f'fill="{mark.colour}" text-anchor="{mark.anchor}" {_FONTS[mark.font]}>'
                f"{escape(mark.text)}</text>"
            )
        case Group():
            inside = "".join(map(_element, mark.marks))
            moves = _transform(mark)
            return f'<g transform="{moves}">{inside}</g>' if moves else inside


def _transform(group: Group) -> str:
    moves = []
    if group.x or group.y:
        moves.append(f"translate({group.x:g} {group.y:g})")
    if group.turn:
        moves.append(f"rotate({group.turn:g})")
    if group.flip or group.scale != 1:
        moves.append(f"scale({-group.scale if group.flip else group.scale:g} {group.scale:g})")
    return " ".join(moves)
