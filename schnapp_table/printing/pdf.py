"""Drawings as the pages of a PDF. A unit is a point, 1/72 inch."""

import re
from collections.abc import Iterable
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from schnapp_table.printing.marks import Group, Mark, Shape, Text

Paper = tuple[float, float]

PAPERS: dict[str, Paper] = {"a4": A4, "letter": LETTER}
_ROUND = 1
_AS_IN_SVG = 1  # the non-zero fill rule
_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


def document(title: str, paper: Paper, pages: Iterable[Mark], *, duplex: bool = False) -> bytes:
    """The same drawings always give the same bytes."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=paper, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor("Schnapp Table")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if duplex else "Simplex")
    for page in pages:
        canvas.transform(1, 0, 0, -1, 0, paper[1])
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _draw(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, mark: Mark) -> None:
    canvas.saveState()
    match mark:
        case Shape():
            if mark.fill:
                canvas.setFillColor(mark.fill)
            if mark.stroke:
                canvas.setStrokeColor(mark.stroke)
                canvas.setLineWidth(mark.width)
            stroke, fill = bool(mark.stroke), bool(mark.fill)
            canvas.drawPath(_path(mark.path), stroke, fill, fillMode=_AS_IN_SVG)
        case Text():
            width = canvas.stringWidth(mark.text, mark.font, mark.size)
            canvas.transform(1, 0, 0, -1, mark.x - width * _ANCHORS[mark.anchor], mark.y)
            canvas.setFillColor(mark.colour)
            canvas.setFont(mark.font, mark.size)
            canvas.drawString(0, 0, mark.text)
        case Group():
            canvas.translate(mark.x, mark.y)
            canvas.rotate(mark.turn)
            canvas.scale(-mark.scale if mark.flip else mark.scale, mark.scale)
            for inner in mark.marks:
                _draw(canvas, inner)
    canvas.restoreState()


def _path(notation: str) -> PDFPathObject:
    path = PDFPathObject()
    x = y = 0.0
    for letter, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", notation):
        match letter, [float(number) for number in numbers.split()]:
            case "M", [x, y]:
                path.moveTo(x, y)
            case "L", [x, y]:
                path.lineTo(x, y)
            case "C", [ax, ay, bx, by, x, y]:
                path.curveTo(ax, ay, bx, by, x, y)
            case "Q", [qx, qy, to_x, to_y]:  # PDF has only cubic curves
                first = (x + 2 * qx) / 3, (y + 2 * qy) / 3
                x, y = to_x, to_y
                path.curveTo(*first, (x + 2 * qx) / 3, (y + 2 * qy) / 3, x, y)
            case "Z", []:
                path.close()
            case _:
                raise ValueError(f"cannot draw {letter}{numbers} in {notation}")
    return path
