"""The 45th card: a turn on one side, the hands on the other."""

from inspect import cleandoc

from reportlab.lib.utils import simpleSplit

from schnapp_table.printing.card import HEIGHT, NIGHT, WIDTH
from schnapp_table.printing.marks import INK, Mark, Text, group, line

_MARGIN = 13
_SIZE, _LEADING = 7.4, 8.7
_INDENT = 45

_TURN = {
    "en": """
        How to play
        Stakes: Three each, one of them into the pot. The worst hand pays one. With none you
            swim; lose again and you are out. The last one in wins.
        Deal: Three each, singly: on the mark, wait for the tick, slide aside. You get two packets:
            look at one, keep either. Yours goes on your mark, the other face up.
        Swap: One card with the centre, or all three. No button.
        or push: Just say so. If all do, turn up three new cards.
        or knock: Press: the others get one more turn. If the last one pushes, they press too.
        Show: If asked, all show: card by card, each until the tick. Only then gather the pile.
        Menu: Hold any button for 3 seconds.
        Schnapp is a game by Aron Silberlinge.
    """,
    "de": """
        So wird gespielt
        Einsätze: Jeder hat drei, einer kommt in den Pott. Das schlechteste Blatt zahlt einen.
            Ohne Einsatz schwimmst du, danach scheidest du aus.
        Geben: Je drei, einzeln auf den Kreis, bis es tickt, dann zur Seite. Dir zwei Päckchen:
            eines ansehen, wählen. Deines auf den Kreis, das andere offen in die Mitte.
        Tauschen: Eine Karte mit der Mitte, oder alle drei. Ohne Taste.
        Schieben: Nur sagen. Schieben alle, gibt es drei neue Karten.
        Klopfen: Drücken: die anderen sind noch einmal dran. Schiebt der Letzte, drückt auch er.
        Zeigen: Fragt der Tisch, zeigen alle: Karte für Karte, bis es tickt. Erst dann abräumen.
        Menü: Eine Taste 3 Sekunden halten.
        Schnapp ist ein Spiel von Aron Silberlinge.
    """,
}
_HANDS = {
    "en": """
        Hands, best first
        Schöpfung: Three elements. Show at once: all others pay. A dealer who finds it in
            either packet pays alone.
        Schnapp: Element and two spirits (7-10) of one suit. Lay it down or throw it on the pile:
            you are safe, the others compare.
        Army: Three of one rank.
        Flush: Three of one suit.
        Pair: Two of one suit.
        Nothing: Anything else.
        Same kind: Compare the highest cards, the middle ones and the lowest, for a point each.
            More points win.
        Who pays: Every hand that beats no other. Hands that beat only each other, in a circle,
            all pay.
        Suits are equal. Numbers are never added.
    """,
    "de": """
        Das beste Blatt zuerst
        Schöpfung: Drei Elemente. Sofort zeigen: alle anderen zahlen. Liegt sie in einem Päckchen
            des Gebers, zahlt nur er.
        Schnapp: Element und zwei Geister (7-10) einer Farbe. Hinlegen oder auf die Mitte werfen: du
            bist sicher, der Rest vergleicht.
        Armee: Drei vom selben Rang.
        Drei: einer Farbe.
        Zwei: einer Farbe.
        Nichts: Alles andere.
        Vergleich: Gleiche Art? Höchste, mittlere und niedrigste Karte bringen je einen
            Punkt. Mehr Punkte siegen.
        Wer zahlt: Jedes Blatt, das keines schlägt. Schlagen sich Blätter nur gegenseitig im
            Kreis, zahlen sie alle.
        Alle Farben sind gleich. Nichts wird addiert.
    """,
}


def rules_card(language: str) -> tuple[Mark, Mark]:
    return _side(_TURN[language]), _side(_HANDS[language])


def parse_rows(words: str) -> tuple[str, list[list[str]], str]:
    """A title, rows of `keyword: meaning` and a footnote. An indented line continues a row."""
    title, *entries, footnote = cleandoc(words).strip().replace("\n    ", " ").splitlines()
    return title, [entry.split(": ", 1) for entry in entries], footnote


def _side(words: str) -> Mark:
    title, rows, footnote = parse_rows(words)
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
