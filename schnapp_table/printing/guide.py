"""One page for the players, in large print: all that a newcomer needs for the first round."""

from reportlab.lib.utils import simpleSplit

from schnapp_table.printing import card as design
from schnapp_table.printing.marks import INK, Mark, Text, box, group, line
from schnapp_table.printing.pdf import Paper, document
from schnapp_table.printing.rules_card import parse_rows
from schnapp_table.rules.cards import Card, Rank, Suit
from schnapp_table.rules.hands import Kind

SIZE = 16  # points; where large print begins
_LEADING = 18
_MARGIN = 36
_INDENT = 92
_CARD_SCALE = 0.17

_WORDS = {
    "en": """
        How to play Schnapp
        Aim: Do not hold the worst hand: it pays a stake. With none left you swim; lose again
            and you are out. The last one in wins.
        Start: Press your button to join. Then the dealer holds theirs.
        Deal: Three each, one by one: on the red mark, wait for the tick, slide it aside. The
            dealer looks at one of two packets, keeps either (on the mark too), and turns up the
            other.
        Swap: Your light is on: swap one card with the centre, or all three.
        or push: Say "push", and the next player goes on. If all push, turn up three new
            cards.
        or knock: Press your button. The others get one more turn. If the last of them says
            "push", that player presses too.
        Light: Still on after your move? Hold your button to pass it on.
        Schnapp: Lay it down on your mark, or throw it on the pile.
        Show: If the table asks, all show: one card at a time on the mark, until the tick. Gather
            the pile only after that.
        One reader: Deal beside it. To show, lay your three cards on it one by one, then press
            your button.
        Menu: Hold any button for 3 seconds. It can undo a mistake.
        Same kind? Top, middle and lowest card win a point each.
    """,
    "de": """
        So geht Schnapp
        Ziel: Das schlechteste Blatt zahlt einen Einsatz. Wer ohne Einsatz verliert,
            scheidet aus. Der Letzte gewinnt.
        Anfang: Alle drücken ihre Taste, dann drückt der Geber lang.
        Geben: Je drei, einzeln: auf den roten Kreis, bis es tickt, dann zur Seite. Der Geber sieht
            eines von zwei Päckchen an, behält eines (auch auf den Kreis) und deckt das andere auf.
        Tauschen: Dein Licht brennt: Wechsle eine Karte aus, oder alle drei.
        Schieben: Oder sag „Ich schiebe“, und der Nächste spielt. Schieben alle, kommt ein
            neuer Tauschstapel in die Mitte.
        Klopfen: Oder drück die Taste. Die anderen sind noch einmal dran. Schiebt der Letzte,
            drückt auch er.
        Licht: Brennt es nach deinem Zug noch? Lang drücken hilft.
        Schnapp: Leg ihn auf deinen Kreis, oder wirf ihn auf die Mitte.
        Zeigen: Fragt der Tisch, zeigen alle: jede Karte einzeln auf den Kreis, bis es tickt. Erst
            danach die Mitte abräumen.
        Ein Leser: Gebt daneben. Zum Zeigen leg deine drei Karten einzeln darauf, und drück dann
            deine Taste.
        Menü: Halte eine Taste 3 Sekunden. Es nimmt Fehler zurück.
        Gleiche Art? Höchste, mittlere, niedrigste Karte: je ein Punkt.
    """,
}
_HANDS = {
    "en": """
        The hands, best first
        Schöpfung: Three elements. Show at once: all others pay.
        Schnapp: Element and two spirits of one suit. Show at once.
        Army: Three of one rank.
        Flush: Three of one suit.
        Pair: Two of one suit. Anything else is worse.
        Schnapp is a game by Aron Silberlinge.
    """,
    "de": """
        Das beste Blatt zuerst
        Schöpfung: Drei Elemente. Sofort zeigen: Alle anderen zahlen.
        Schnapp: Element, zwei Geister, eine Farbe. Sofort zeigen.
        Armee: Drei vom selben Rang, ein Drilling.
        Drei einer Farbe: Schlägt immer zwei einer Farbe.
        Zwei einer Farbe: Alles andere ist schlechter.
        Schnapp ist ein Spiel von Aron Silberlinge.
    """,
}
_FEUER, _WASSER, _ERDE, _LUFT = Suit
EXAMPLES = {
    Kind.SCHOEPFUNG: [Card(suit, Rank.ELEMENT) for suit in (_FEUER, _WASSER, _LUFT)],
    Kind.SCHNAPP: [Card(_ERDE, rank) for rank in (Rank.ELEMENT, Rank.GNOM, Rank.FEE)],
    Kind.ARMY: [Card(suit, Rank.MAUS) for suit in (_FEUER, _ERDE, _LUFT)],
    Kind.FLUSH: [Card(_WASSER, rank) for rank in (Rank.PULP, Rank.HABICHT, Rank.MADE)],
    Kind.PAIR: [Card(_FEUER, Rank.KOBOLD), Card(_FEUER, Rank.FUCHS), Card(_LUFT, Rank.WIESEL)],
}


def guide_pdf(paper: Paper, language: str) -> bytes:
    return document("Schnapp", paper, [guide(paper, language)])


def guide(paper: Paper, language: str) -> Mark:
    width, height = paper
    title, steps, comparing = parse_rows(_WORDS[language])
    heading, hands, credit = parse_rows(_HANDS[language])
    marks = _heading(title, 30, _MARGIN + 24, width)
    y = _MARGIN + 53.0
    for keyword, meaning in steps:
        marks.append(Text(keyword, _MARGIN, y, SIZE, design.NIGHT, anchor="start"))
        for text in simpleSplit(meaning, "Helvetica", SIZE, width - 2 * _MARGIN - _INDENT):
            marks.append(_plain(text, _MARGIN + _INDENT, y))
            y += _LEADING
        y += 4
    marks += _heading(heading, 22, y + 14, width)
    y += 28
    bottom = height - _MARGIN
    step = (bottom - 2 * _LEADING - 4 - y) / len(hands)
    for (kind, meaning), cards in zip(hands, EXAMPLES.values(), strict=True):
        pitch = design.WIDTH * _CARD_SCALE + 3
        for place, card in enumerate(cards):
            edge = line(box(0, 0, design.WIDTH, design.HEIGHT), INK, 2)
            left = _MARGIN + place * pitch
            marks.append(group(design.face(card, language), edge, x=left, y=y, scale=_CARD_SCALE))
        left = _MARGIN + 3 * pitch + 12
        marks.append(Text(kind, left, y + 17, SIZE, design.NIGHT, anchor="start"))
        marks.append(_plain(meaning, left, y + 17 + _LEADING))
        y += step
    marks.append(_plain(comparing, _MARGIN, bottom - _LEADING - 4))
    marks.append(Text(credit, _MARGIN, bottom, SIZE, design.NIGHT, "Times-Bold", "start"))
    return group(*marks)


def _heading(text: str, size: float, y: float, width: float) -> list[Mark]:
    rule = line(f"M{_MARGIN} {y + 8}L{width - _MARGIN:.0f} {y + 8}", design.NIGHT, 1)
    return [Text(text, _MARGIN, y, size, design.NIGHT, "Times-Bold", "start"), rule]


def _plain(text: str, x: float, y: float) -> Text:
    return Text(text, x, y, SIZE, INK, "Helvetica", "start")
