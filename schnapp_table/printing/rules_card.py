"""The 45th card: a turn on one side, the hands on the other."""

from reportlab.lib.utils import simpleSplit

from schnapp_table.printing.card import HEIGHT, NIGHT, WIDTH
from schnapp_table.printing.marks import INK, Mark, Text, group, line

_MARGIN = 13
_SIZE, _LEADING = 7.4, 8.7
_INDENT = 45

# A side is a title, rows of a keyword and its meaning, and a footnote.
Side = tuple[str, list[tuple[str, str]], str]

SIDES: dict[str, tuple[Side, Side]] = {
    "en": (
        (
            "How to play",
            [
                (
                    "Stakes",
                    "Three each, and one of them starts the pot. The worst hand of a round pays "
                    "one. With none left you swim; lose again and you are out. The last one in "
                    "takes the pot.",
                ),
                (
                    "Deal",
                    "Three cards each, two packets for the dealer, who looks at one and keeps it "
                    "or takes the other unseen. The spare packet is turned up.",
                ),
                ("Swap", "one card with the centre, or all three. No button."),
                ("or push", "Hold your button: you pass. If all do, turn up three new cards."),
                ("or knock", "Press your button: the others get one more turn, then all show."),
                ("Menu", "Hold any button for 3 seconds."),
            ],
            "Schnapp is a game by Aron Silberlinge.",
        ),
        (
            "Hands, best first",
            [
                (
                    "Schöpfung",
                    "Three elements. Show at once: all others pay. A dealer who deals it to "
                    "either own packet pays alone.",
                ),
                (
                    "Schnapp",
                    "The element and two spirits (7 to 10) of one suit. Show at once: you are "
                    "safe, the others compare.",
                ),
                ("Army", "Three of one rank."),
                ("Flush", "Three of one suit."),
                ("Pair", "Two of one suit."),
                ("Nothing", "Anything else."),
                (
                    "Same kind?",
                    "Set highest against highest, middle against middle, lowest against lowest. "
                    "Each win is a point; more points win. Suits are equal.",
                ),
                (
                    "Who pays?",
                    "Each hand that beats no other, or a whole circle that beats only itself.",
                ),
            ],
            "The numbers give the order. Never add them up.",
        ),
    ),
    "de": (
        (
            "So wird gespielt",
            [
                (
                    "Einsätze",
                    "Drei für jeden, einer davon kommt in den Pott. Das schlechteste Blatt zahlt "
                    "einen. Wer keinen mehr hat, schwimmt; wer dann verliert, ist raus. Wer übrig "
                    "bleibt, gewinnt.",
                ),
                (
                    "Geben",
                    "Drei Karten für jeden, zwei Päckchen für den Geber. Er sieht eines an und "
                    "behält es oder nimmt blind das andere. Das übrige wird aufgedeckt.",
                ),
                ("Tauschen", "Eine Karte mit der Mitte, oder alle drei. Ohne Taste."),
                ("Schieben", "Taste halten: du setzt aus. Tun das alle, gibt es drei neue Karten."),
                ("Klopfen", "Taste drücken: die anderen sind noch einmal dran, dann zeigen alle."),
                ("Menü", "Eine Taste 3 Sekunden halten."),
            ],
            "Schnapp ist ein Spiel von Aron Silberlinge.",
        ),
        (
            "Das beste Blatt zuerst",
            [
                (
                    "Schöpfung",
                    "Drei Elemente. Sofort zeigen: alle anderen zahlen. Gibt der Geber sie sich "
                    "selbst, zahlt nur er.",
                ),
                (
                    "Schnapp",
                    "Element und zwei Geister (7 bis 10) einer Farbe. Sofort zeigen: du bist "
                    "sicher, die anderen vergleichen.",
                ),
                ("Armee", "Drei vom selben Rang."),
                ("Flush", "Drei einer Farbe."),
                ("Paar", "Zwei einer Farbe."),
                ("Nichts", "Alles andere."),
                (
                    "Gleiche Art?",
                    "Höchste gegen höchste, mittlere gegen mittlere, niedrigste gegen niedrigste: "
                    "je ein Punkt. Mehr Punkte siegen. Farben sind gleich.",
                ),
                (
                    "Wer zahlt?",
                    "Jedes Blatt, das keines schlägt, oder ein Kreis, der nur sich schlägt.",
                ),
            ],
            "Die Zahlen sind Ränge. Sie werden nie addiert.",
        ),
    ),
}


def rules_card(language: str) -> tuple[Mark, Mark]:
    front, back = SIDES[language]
    return _side(*front), _side(*back)


def _side(title: str, rows: list[tuple[str, str]], footnote: str) -> Mark:
    marks: list[Mark] = [
        Text(title, WIDTH / 2, 26, 15, NIGHT, "Times-Bold"),
        line(f"M{_MARGIN} 32L{WIDTH - _MARGIN} 32", NIGHT, 0.6),
        Text(footnote, WIDTH / 2, HEIGHT - _MARGIN, 7.4, NIGHT, "Times-Bold"),
    ]
    room = WIDTH - 2 * _MARGIN - _INDENT
    wrapped = [simpleSplit(meaning, "Helvetica", _SIZE, room) for _, meaning in rows]
    y, bottom = 43.0, HEIGHT - _MARGIN - 6
    gap = (bottom - y - _LEADING * sum(map(len, wrapped))) / (len(rows) - 1)
    for (keyword, _), lines in zip(rows, wrapped, strict=True):
        marks.append(Text(keyword, _MARGIN, y, _SIZE, NIGHT, anchor="start"))
        for text in lines:
            marks.append(Text(text, _MARGIN + _INDENT, y, _SIZE, INK, "Helvetica", "start"))
            y += _LEADING
        y += gap
    return group(*marks)
