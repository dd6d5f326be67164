"""The face and the back of a card, in points."""

from collections.abc import Callable

from schnapp_table.languages import texts
from schnapp_table.printing.art import elements, hunters, small_animals, spirits
from schnapp_table.printing.art.features import CREAM, GOLD, sparkles
from schnapp_table.printing.art.suits import COLOURS, Colours, emblem, landscape
from schnapp_table.printing.marks import (
    INK,
    WHITE,
    Mark,
    Shape,
    Text,
    box,
    group,
    line,
    oval,
    patch,
    star,
)
from schnapp_table.rules.cards import Card, Part, name
from schnapp_table.rules.games.schnapp import SPIRITS, Rank, Suit

WIDTH, HEIGHT = 180, 252  # poker size: 2.5 by 3.5 inches
MM = 72 / 25.4
NIGHT = "#33406e"
STICKER_RADIUS = 13 * MM  # leaves a rim around a 25 mm sticker

Figure = Callable[[Colours], Mark]

_FIGURES: dict[Part, Figure] = {
    Rank.MADE: small_animals.maggot,
    Rank.MAUS: small_animals.mouse,
    Rank.SCHLANGE: small_animals.snake,
    Rank.WIESEL: hunters.weasel,
    Rank.HABICHT: hunters.hawk,
    Rank.FUCHS: hunters.fox,
    Rank.KOBOLD: spirits.goblin,
    Rank.FEE: spirits.fairy,
    Rank.GNOM: spirits.gnome,
    Rank.PULP: spirits.pulp,
}
_ELEMENTS: dict[Part, Figure] = {
    Suit.FEUER: elements.fire,
    Suit.WASSER: elements.water,
    Suit.ERDE: elements.earth,
    Suit.LUFT: elements.air,
}
_ARCH = "M-5 104L-5 48C-5 17.6 19.6 -7 50 -7C80.4 -7 105 17.6 105 48L105 104Z"


def face(card: Card, language: str, save_ink: bool = False) -> Mark:
    colour = COLOURS[card.suit].strong
    # An index in every corner, so that the fan may open either way.
    corners = group(*(group(_index(card), x=x) for x in (21, WIDTH - 21)))
    return group(
        patch(box(0, 0, WIDTH, HEIGHT), WHITE),
        group(_picture(card, save_ink), x=20, y=49, scale=1.4),
        *_both_ways_up(corners),
        Text(name(card.rank, language), WIDTH / 2, 29, 22, INK, "Times-Bold"),
        Text(_caption(card, language), WIDTH / 2, 211, 10, colour, "Times-Bold"),
        group(_ladder(card.rank, colour), x=WIDTH / 2, y=227),
    )


def back(save_ink: bool = False) -> Mark:
    """The same either way up. It has no frame, which would show how far a printer has slipped."""
    ground, letters = (WHITE, NIGHT) if save_ink else (NIGHT, CREAM)
    suits = (
        group(group(emblem(suit, COLOURS[suit].soft), scale=0.95), x=36 * suit + 36, y=30)
        for suit in Suit
    )
    stars = ((22, 84, 4), (158, 84, 4), (18, 126, 2.5), (40, 100, 2), (140, 100, 2))
    half = group(
        *suits,
        Text("Schnapp", WIDTH / 2, 68, 27, letters, "Times-Bold"),
        sparkles(GOLD, *stars),
    )
    middle = WIDTH / 2, HEIGHT / 2
    return group(
        patch(box(0, 0, WIDTH, HEIGHT), ground),
        *_both_ways_up(half),
        patch(star(*middle, STICKER_RADIUS + 9, points=24, waist=0.87), GOLD),
        Shape(oval(*middle, STICKER_RADIUS), WHITE if save_ink else CREAM, NIGHT, 1),
        *(line(oval(*middle, radius), GOLD, 1.2) for radius in (22, 26, 30)),
        sparkles(NIGHT, (*middle, 13)),
    )


def _both_ways_up(mark: Mark) -> tuple[Mark, Mark]:
    return mark, group(mark, x=WIDTH, y=HEIGHT, turn=180)


def _picture(card: Card, save_ink: bool) -> Mark:
    colours = COLOURS[card.suit]
    if card.rank is Rank.ELEMENT:
        sky, figure = colours.night, _ELEMENTS[card.suit]
    else:
        sky, figure = colours.pale, _FIGURES[card.rank]
    scenery = [] if save_ink else [patch(_ARCH, sky), landscape(Suit(card.suit))]
    return group(*scenery, figure(colours), line(_ARCH, colours.strong, 1.6))


def _index(card: Card) -> Mark:
    colour = COLOURS[card.suit].strong
    # Upside down, a 6 would be a 9.
    bar = [line("M-5 30.2L5 30.2", colour, 1.2)] if card.rank in (6, 9) else []
    return group(
        Text(str(card.rank.value), 0, 27.5, 22, colour, "Times-Bold"),
        *bar,
        group(emblem(Suit(card.suit), colour), y=43.5, scale=0.82),
    )


def _caption(card: Card, language: str) -> str:
    if card.rank is Rank.ELEMENT:
        return name(card.suit, language)
    family = texts(language, "print")["family"]["spirit" if card.rank in SPIRITS else "animal"]
    return f"{name(card.suit, language)} · {family}"


def _ladder(own: Part, colour: str) -> Mark:
    """The eleven ranks, filled up to this one: discs for animals, stars for spirits, a diamond."""
    rungs: list[Mark] = []
    for rank in Rank:
        x, size = 8.9 * (rank - 6), 4.5 if rank is own else 2.8
        if rank is Rank.ELEMENT:
            outline = star(x, 0, 1.25 * size, points=2, waist=0.75)
        else:
            outline = star(x, 0, 1.25 * size) if rank in SPIRITS else oval(x, 0, 0.9 * size)
        rungs.append(Shape(outline, colour if rank <= own else WHITE, colour, 0.6))
    return group(*rungs)
