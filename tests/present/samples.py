"""Short ways to write hands, verdicts and views, and the views that have a reference picture."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from schnapp_table.checks.findings import ENGLISH
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.options import CHOICES, Options
from schnapp_table.datatypes.state import (
    Action,
    EnrolScreen,
    Holding,
    MenuScreen,
    NoticeScreen,
    PairingScreen,
    PlainScreen,
    Player,
    PublicGame,
    PublicState,
    Stage,
    Tally,
)
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.games import GAME_OF_CARD, GAMES, parse_card
from schnapp_table.rules.games.schnapp import DECK, Rank, Suit
from schnapp_table.rules.people import People
from schnapp_table.rules.settling import judge
from schnapp_table.rules.steps import apply
from schnapp_table.rules.verdict import Reason

OUT = -1


def cards(names):
    return tuple(map(parse_card, names.split()))


def hands(*texts):
    return {seat: frozenset(cards(text)) for seat, text in enumerate(texts, 1)}


def score(*stakes, pot=4, dealer=1, number=1):
    players = (Player(seat, max(left, 0), left == OUT) for seat, left in enumerate(stakes, 1))
    return PublicGame(Stage.GATHER, tuple(players), pot, number, dealer)


def lobby(seats, joined, **details):
    game = PublicGame(players=tuple(Player(seat, 0) for seat in joined))
    return PublicState(game, seats=seats, **details)


def dealing(counts, centre, **details):
    players = tuple(Player(seat, 2, cards_read=count) for seat, count in counts)
    return PublicGame(Stage.DEAL, players, dealer=1, pile=(None,) * centre, **details)


def with_names(game, names):
    """These are also the people who held the verdict's hands, and the winner."""
    people = People.named(names).seating
    verdict = game.verdict and replace(game.verdict, people=people)
    return replace(game, verdict=verdict, winner_name=names.get(game.winner, ""))


def shown(screen, warning=None, language="en", **details):
    """The state in which the OLED shows this game or overlay, with this hint or trouble."""
    if isinstance(screen, PublicGame):
        screen = with_names(screen, details.get("names", {}))
    details["game" if isinstance(screen, PublicGame) else "overlay"] = screen
    if isinstance(warning, Trouble):
        details["troubles"] = (warning,)
    else:
        details["hint"] = warning
    return PublicState(options=Options(language), **{"seats": tuple(range(1, 9)), **details})


def settle(held, stakes=None, pile="", as_dealt=False, rules=None):
    """The screen after these hands, as the rules settle them. Seat 1 has dealt."""
    pile = frozenset(cards(pile))
    stakes = dict(zip(held, stakes or [2] * len(held), strict=True))
    game = Game(Phase.PLAY, stakes=stakes, pot=len(held), dealer=1, face_up=pile)
    game = replace(game, deal=log.Dealt(pile), rules=rules or game.rules)
    dealt = as_dealt and any(map(GAMES["schnapp"].wins_alone, (held[1], pile)))
    sure = {seat: hand for seat, hand in held.items() if len(hand) == 3}
    game = apply(game, log.Settle(judge(game, sure, dealt)))
    players = tuple(Player(seat, left, seat in game.out) for seat, left in game.stakes.items())
    after = PublicGame(Stage.WON if game.winner else Stage.GATHER, players, game.pot, game.round)
    return replace(after, dealer=game.dealer, verdict=game.verdict, winner=game.winner)


def deal(random, seats):
    """Hands that are often of one kind and close in rank, so that ties and circles are common."""
    ranks = random.sample(list(Rank), random.randint(max(4, seats), len(Rank)))
    usual = random.choice(("flush", "pair", "level", "any"))
    held, stock = {}, set(DECK)
    while len(held) < seats:
        style = random.choices((usual, "any", "army", "schnapp"), (80, 6, 3, 3))[0]
        suit, other = random.sample(list(Suit), 2)
        if style == "army":
            rank = random.choice((Rank.ELEMENT, *ranks))
            hand = {Card(each, rank) for each in Suit if each != suit}
        elif style == "schnapp":
            hand = {Card(suit, rank) for rank in (Rank.ELEMENT, Rank.FEE, random.choice(ranks))}
        elif style == "any":
            hand = set(random.sample(sorted(stock), 3))
        elif style == "level":  # pairs whose ranks add up to the same
            high, low = random.choice(list(Rank)[5:]), random.choice(list(Rank)[:6])
            hand = {Card(suit, high), Card(other, low)}
            hand |= {Card(suit, rank) for rank in Rank if high + low + rank == 18}
        else:
            suits = (suit, suit, suit if style == "flush" else other)
            hand = {Card(each, random.choice(ranks)) for each in suits}
        if len(hand) == 3 and hand <= stock:
            stock -= hand
            held[len(held) + 1] = frozenset(hand)
    return held


@st.composite
def showdowns(draw):
    """The hands and the stakes, for `settle`."""
    stakes = draw(st.lists(st.integers(0, 2), min_size=2, max_size=8))
    return deal(draw(st.randoms(use_true_random=True)), len(stakes)), stakes


TIE = hands(
    "feuer-kobold feuer-fuchs feuer-maus",
    "luft-gnom luft-fuchs luft-made",
    "feuer-schlange luft-schlange erde-schlange",
)
POINTS = hands("feuer-fuchs feuer-habicht luft-made", "wasser-schlange wasser-maus erde-pulp")
CIRCLE = hands(
    "feuer-pulp feuer-gnom feuer-maus",
    "luft-gnom luft-fee luft-kobold",
    "wasser-element wasser-kobold wasser-schlange",
)
ELEMENTS = "feuer-element wasser-element erde-element"

PLAY = replace(
    score(2, 3, 1, 2), stage=Stage.PLAY, pile=cards("feuer-fuchs wasser-pulp luft-habicht"), turn=2
)
CROWDED = replace(
    score(2, 3, 0, 1, OUT, 2, 0, 3, pot=13),
    stage=Stage.PLAY,
    pile=cards("erde-schlange luft-element feuer-kobold"),
    turn=6,
    knocker=4,
)
DEAL = dealing(((1, 2), (2, 3), (3, 3), (4, 2)), 0)
MENU = MenuScreen(
    Line(Item.MENU),
    (
        Line(Item.BACK),
        Line(Item.UNDO, Undone.SWAP, seat=2),
        *map(Line, (Item.WHOSE_TURN, Item.DEAL_AGAIN, Item.LEAVE, Item.NEW_GAME, Item.POWER_OFF)),
    ),
    selected=1,
)
QUESTION = MenuScreen(Line(Item.NEW_GAME), (Line(Item.NO), Line(Item.YES)), 0)
ENROL = EnrolScreen(parse_card("wasser-schlange"), 14)
NOTICE = NoticeScreen("config.toml", 'line 7: unknown key "gian" under [seat1]; did you mean gain?')

FAMILY = {1: "Anna", 2: "Ben", 3: "Oma Käthe", 4: "Jörg"}
LONG_NAMES = dict(
    enumerate(
        (
            "Maximilian Meier",
            "Maximiliane Mohr",
            "WWWWWWWWWWWWWWWW",
            "Anne-Sophie Weiß",
            "Łukasz 🎲",
            "Großtante Hedwig",
            "Дмитрий",
            "José María Núñez",
        ),
        1,
    )
)
EIGHT = tuple(range(1, 9))
FULL_TABLE = deal(Random(3), 8)


WARNINGS = [Hint(ask, 8, parse_card("wasser-schlange"), 2, "centre2", "schwimmen") for ask in Ask]
WARNINGS += [Trouble(problem, "centre2", 8) for problem in Problem]


def every_line():
    values = {
        Item.UNDO: [None, *Undone],
        Item.PAYS: [True, False],
        Item.NUMBER: [0, 9],
        Item.SUIT: list({card.suit: card for card in GAME_OF_CARD}.values()),
        Item.RANK: list({card.rank.key: card for card in GAME_OF_CARD}.values()),
    }
    values |= {Item(key): choices for key, choices in CHOICES.items()}
    return tuple(Line(item, value, 8) for item in Item for value in values.get(item, [None]))


def unsure(game, *seats, read=0):
    players = (
        replace(each, unsure=True, cards_read=read) if each.seat in seats else each
        for each in game.players
    )
    return replace(game, players=tuple(players))


def calling(game, *seats, **details):
    game = unsure(game, *seats, read=1)
    return replace(game, stage=Stage.SHOWDOWN, turn=None, called=seats, **details)


def family(screen, warning=None, **details):
    return shown(screen, warning, names=FAMILY, **details)


def crowd(screen, warning=None, **details):
    return shown(screen, warning, names=LONG_NAMES, **details)


def with_verdict(game, **changes):
    return replace(game, verdict=replace(game.verdict, **changes))


ONE_READER = replace(unsure(PLAY, 1, 2, 3, 4), pile=(), sees_swaps=False)
INVITED = replace(unsure(unsure(PLAY, 1, 3, 4), 2, read=2), turn=4, knocker=2, called=(2, 3))

SCHWIMMEN = GAMES["schwimmen"].usual
SKAT = replace(
    PLAY,
    pile=tuple(cards("kreuz-dame pik-10 karo-ass")),
    knocker=None,
    may_knock=False,
    rules=SCHWIMMEN,
)
SKAT_HANDS = hands(
    "herz-dame herz-9 pik-7", "kreuz-8 pik-8 karo-8", "kreuz-ass kreuz-koenig kreuz-bube"
)


def german(state):
    return replace(state, options=Options(suits="german"))


VIEWS = {
    "schwimmen-lobby": replace(lobby((1, 2), ()), game=PublicGame(rules=SCHWIMMEN)),
    "schwimmen-play": family(SKAT),
    "schwimmen-german": german(family(SKAT)),
    "schwimmen-verdict": family(settle(SKAT_HANDS, rules=SCHWIMMEN)),
    "schwimmen-half": german(
        shown(settle({1: SKAT_HANDS[2], 2: SKAT_HANDS[3]}, [0, 1], rules=SCHWIMMEN))
    ),
    "schwimmen-enrol": german(shown(EnrolScreen(parse_card("karo-koenig"), 31))),
    "other-game": family(DEAL, Hint(Ask.OTHER_GAME, game="schwimmen")),
    "stray": family(DEAL, Hint(Ask.NAMED_STRAY, card=parse_card("karo-dame"), game="schwimmen")),
    "lobby": lobby((1, 2, 3, 4), (1, 2, 4), names={1: "Anna", 2: "Ben"}),
    "lobby-eight": lobby(EIGHT, (5,), names=LONG_NAMES),
    "lobby-empty": lobby(EIGHT, ()),
    "gather": family(score(2, 2, 2, 2)),
    "deal": family(DEAL),
    "deal-eight": crowd(dealing(enumerate((6, 3, 3, 2, 3, 1, 0, 3), 1), 3), Hint(Ask.LAY_PILE)),
    "play": family(PLAY),
    "play-eight": shown(unsure(CROWDED, 2, 4)),
    "play-long-names": crowd(replace(CROWDED, knocker=None)),
    "play-two": crowd(replace(PLAY, players=score(9, 0).players, pot=9, turn=None, pile_due=True)),
    "play-unnamed": family(replace(unsure(PLAY, 4), pile=(None,) * 3)),
    "play-one-reader": shown(ONE_READER),
    "holding": family(PLAY, holding=Holding(2, Action.KNOCK, held=False)),
    "hint": family(PLAY, Hint(Ask.PUT_BACK, card=parse_card("feuer-fuchs"))),
    "out-of-turn": family(PLAY, Hint(Ask.KNOCK_OUT_OF_TURN, seat=4)),
    "trouble": shown(PLAY, Trouble(Problem.READER_SILENT, "seat3")),
    "countdown": shown(replace(CROWDED, turn=None, countdown=7)),
    "show": family(calling(PLAY, 1, 4)),
    "show-eight": crowd(calling(CROWDED, *EIGHT)),
    "show-anywhere": crowd(calling(CROWDED, 4, on_any_reader=True)),
    "show-one-reader": family(
        calling(ONE_READER, 1, 2, 3, 4, on_any_reader=True, unclaimed=2),
    ),
    "claim": family(
        calling(PLAY, 3, 4, on_any_reader=True, unclaimed=3),
        holding=Holding(4, Action.CLAIM, held=False),
    ),
    "last-lap-invited": family(INVITED),
    "last-lap-invited-eight": crowd(replace(unsure(CROWDED, *EIGHT, read=1), called=(4,))),
    "last-lap-one-reader": family(replace(ONE_READER, knocker=1, on_any_reader=True, unclaimed=1)),
    "knock-needed": family(PLAY, Hint(Ask.KNOCK_NEEDED, seat=2)),
    "last-player-press": family(INVITED, Hint(Ask.LAST_PLAYER_PRESS, seat=1)),
    "lay-singly": family(calling(PLAY, 1, 4), Hint(Ask.LAY_SINGLY, seat=1)),
    "second-press": family(calling(PLAY), Hint(Ask.SECOND_PRESS, seat=2)),
    "too-late": family(calling(PLAY, 1, 2, 3, 4), Hint(Ask.TOO_LATE)),
    "no-verdict": family(replace(PLAY, pile=(None,) * 3), Hint(Ask.ROUND_VOID)),
    "verdict": family(settle(TIE, [1, 2, 2])),
    "verdict-eight": crowd(
        with_verdict(settle(FULL_TABLE, [1, 2, 0] * 2 + [3, 1]), swapped_three=8)
    ),
    "agreed": shown(with_verdict(settle(TIE), reason=Reason.AGREED, hands={})),
    "circle": shown(settle(CIRCLE, [0, 1, 2])),
    "winner": family(settle(POINTS, [0, 1]), tally=(Tally(1, 1, 7), Tally(2, 2, 4))),
    "winner-eight": crowd(
        replace(CROWDED, stage=Stage.WON, winner=8),
        tally=tuple(Tally(seat, seat % 3, 14 - seat) for seat in EIGHT),
    ),
    "dealer": shown(settle(hands("luft-fee", ""), pile=ELEMENTS, as_dealt=True)),
    "menu": family(MENU),
    "menu-long-name": crowd(MENU),
    "question": shown(QUESTION, holding=Holding(1, Action.CHOOSE, held=True)),
    "enrol": shown(ENROL),
    "notice": shown(NOTICE),
    "pairing": shown(PairingScreen("482913", "http://192.168.178.42:8080/")),
    "no-companion": shown(PairingScreen("482913", "")),
    "test-picture": shown(PlainScreen.TEST_PICTURE),
    "frame": shown(replace(ENGLISH.guidance("picture", number=1, total=3), framed=True)),
    "restore": shown(PlainScreen.RESTORE),
    "goodbye": shown(PlainScreen.GOODBYE),
}
