"""Arbitrary puts, lifts, presses and commands, straight at the referee."""

from itertools import islice

from hypothesis import Phase as Search
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.events import Obeyed, RoundEnded
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE, Edge, Sighting, Tag
from schnapp_table.datatypes.memory import Memory
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import MenuScreen, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.present.oled.pictures import page_count
from schnapp_table.referee.referee import Referee
from schnapp_table.rules import log
from schnapp_table.rules.games import GAMES, parse_card
from schnapp_table.rules.steps import replay
from schnapp_table.sim.world import tagged_deck

SEATS = (1, 2, 3)
READERS = (*CENTRE, "seat1", "seat2", "seat3")
DECK = tagged_deck(0)
# Few cards, and high ones, so that chance makes swaps, Schnapp and Schöpfung.
NAMES = """
    feuer-fee feuer-gnom luft-element
    wasser-element erde-element luft-made
    luft-fee luft-gnom erde-maus
    feuer-element luft-pulp erde-made
    wasser-made wasser-maus feuer-made
"""
CARDS = [parse_card(name) for name in NAMES.split()]
# With two Elements at most. After a Schöpfung the other hands need not be shown.
TO_SHOW = [*CARDS[:4], *CARDS[5:9], *CARDS[10:], *(x for x in DECK if str(x).endswith("fuchs"))]


class Over:
    """A self-test that is over at once."""

    def __init__(self, language):
        pass

    def step(self, *arguments):
        return False


class Table:
    def __init__(self, players):
        self.players = players
        self.now, self.lying, self.failed, self.log = 0.0, {}, set(), []
        self.drawn, self.settled = None, True
        self.events, self.has_lain, self.stakes_in_game = [], set(), None
        self.restart()

    def restart(self):
        memory = Memory(tuple(self.log), DECK)
        self.referee = Referee(SEATS, READERS, Times(), Options(stakes=2), memory, Over, self.now)
        self.wait(0.1)

    def wait(self, seconds, *deeds):
        self.now += seconds
        sightings = [
            Sighting(reader, self.now, self.tags(reader), self.settled, reader not in self.failed)
            for reader in READERS
        ]
        output = self.referee.step(self.now, [*sightings, *deeds])
        self.state = output.state
        entries = [e for e in output.changes + output.afterwards if isinstance(e, log.Entry)]
        self.log += entries
        self.events += output.events
        self.check(entries)
        if self.state != self.drawn:
            self.drawn = self.state
            assert page_count(self.drawn) > 0

    def tags(self, reader):
        here = [(card, since) for card, (place, since) in self.lying.items() if place == reader]
        return tuple(Tag(DECK[card], since, self.now) for card, since in here)

    def check(self, entries):
        game = self.referee.rounds.game
        stakes = sum(game.stakes.values()) + game.pot
        on_peoples_word = (log.Lobby, log.Start, log.Join, log.MoveSeat, log.SetStakes, log.Undo)
        if self.stakes_in_game is None or any(isinstance(e, on_peoples_word) for e in entries):
            self.stakes_in_game = stakes
        assert stakes == self.stakes_in_game and min(game.stakes.values(), default=0) >= 0
        self.has_lain |= {card for card, (place, _) in self.lying.items() if place in CENTRE}
        assert set(self.state.game.face_up) <= self.has_lain

    def send(self, command):
        self.wait(0.1, command)

    def idle(self, seconds):
        for _ in range(round(seconds / 0.5)):
            self.wait(0.5)

    def put(self, card, place):
        self.lying[card] = place, self.now + 0.01
        self.wait(0.2)

    def clear(self, *places):
        self.lying = {card: lies for card, lies in self.lying.items() if lies[0] not in places}

    def exchange(self, give, slot, then=0):
        """One swap, with no regard to whose turn or whose card it is."""
        self.clear(slot)
        self.put(give, slot)
        self.idle(then)

    def show(self, cards, place):
        for card in cards:
            self.put(card, place)
            self.idle(1)
            self.put(card, None)

    def hurry(self, swaps):
        """The centre does not come to rest between these."""
        self.settled = False
        for give, slot in swaps:
            self.exchange(give, slot)
        self.settled = True
        self.wait(0.1)

    def button(self, seat, seconds):
        self.wait(0.65, Edge(seat, self.now + 0.65, True))
        self.idle(seconds)
        self.wait(0.1, Edge(seat, self.now + 0.1, False))
        self.wait(0.1)  # until it is no mere break in the contact

    def toggle(self, reader):
        self.failed ^= {reader}
        self.wait(0.1)

    def menu(self, presses, holds):
        self.button(1, 3.5)
        for count in presses[:holds]:
            for _ in range(count):
                self.button(1, 0)
            self.button(1, 1)

    def choose(self, item):
        """Finds a line of the menu, and says whether it was there."""
        screen = self.state.screen
        items = [line.item for line in screen.lines]
        if item in items:
            for _ in range((items.index(item) - screen.selected) % len(items)):
                self.button(1, 0)
            self.button(1, 1)
        return item in items

    def deal(self):
        for seat in SEATS[: self.players]:
            if seat not in self.referee.rounds.game.players:
                self.button(seat, 0)
        self.button(1, 1)
        self.button(1, 0)
        for number, card in enumerate(CARDS[: 3 * len(self.referee.rounds.game.players)]):
            self.put(card, f"seat{self.referee.rounds.game.players[number // 3]}")
        self.idle(1)
        for card, slot in zip(CARDS[9:], CENTRE, strict=False):
            self.put(card, slot)
        self.idle(1)
        self.button(1, 0)
        assert self.state.showing(Stage.PLAY) and self.state.screen.turn


card, seat = st.sampled_from(CARDS), st.sampled_from(SEATS)
swap = st.tuples(st.sampled_from(CARDS[:12]), st.sampled_from(CENTRE))
command = st.one_of(
    st.sampled_from((c.Undo(), c.ScoreNow(), c.ScoreAgain())),
    st.sampled_from((c.Undo(), c.DealAgain(), c.NewGame(), c.SelfTest(), c.StopMode())),
    st.builds(c.SetTurn, seat),
    st.one_of(*(st.builds(kind, seat) for kind in (c.Join, c.Leave, c.SitOut, c.Start))),
    st.builds(c.MoveSeat, seat, seat) | st.builds(c.SetStakes, seat, st.integers(0, 3)),
    st.builds(c.SayWhoPays, st.lists(seat, max_size=3).map(tuple)),
    st.builds(c.SetOption, st.just("hold"), st.sampled_from((0.0, 0.5))),
)
hand = st.lists(card, min_size=3, max_size=3, unique=True)
at_the_table = st.one_of(
    st.tuples(st.just("put"), card, st.sampled_from((*READERS, None))),
    st.tuples(st.just("exchange"), card, st.sampled_from(CENTRE), st.sampled_from((0, 1))),
    st.tuples(st.just("hurry"), st.lists(swap, min_size=1, max_size=3)),
    st.tuples(st.just("show"), hand, st.sampled_from(READERS)),
    st.tuples(st.just("clear"), *map(st.just, CENTRE)),
    st.tuples(st.just("button"), seat, st.sampled_from((0, 1))),
    st.tuples(st.just("button"), seat, st.sampled_from((0, 1, 3.5, 11))),
    st.tuples(st.just("idle"), st.sampled_from((1, 4, 9))),
    st.tuples(st.just("toggle"), st.sampled_from(READERS)),
    st.tuples(st.just("restart")),
)
menu = st.tuples(st.just("menu"), st.lists(st.integers(0, 7), min_size=4), st.integers(1, 4))
sent = command.map(lambda command: ("send", command))
# Weighted, since most commands end the round in which the rest happens.
anything = st.integers(0, 9).flatmap(lambda n: {0: menu, 1: sent}.get(n, at_the_table))

# Shrinking a failure takes minutes. To have it, add `Search.shrink`.
seeded = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, phases=[Search.generate]
)


def after(players, happenings):
    table = Table(players)
    table.deal()
    for name, *arguments in happenings:
        getattr(table, name)(*arguments)
    return table


@seeded
@given(players=st.integers(2, 3), happenings=st.lists(anything, min_size=10, max_size=40))
def test_nothing_breaks_the_books_and_the_menu_always_leads_back_to_play(players, happenings):
    table = after(players, happenings)
    game, stored = table.referee.rounds.game, replay(table.log)
    assert (stored.phase, stored.pile, stored.stakes) == (game.phase, game.pile, game.stakes)

    table.lying, table.failed = {}, set()
    table.idle(31)  # longer than the menu stays open, and than a goodbye
    for item in (Item.STOP_ENROLLING, Item.NEW_GAME):
        if not isinstance(table.state.screen, MenuScreen):
            table.button(1, 3.5)
        if table.choose(item) and item is Item.NEW_GAME:
            assert table.choose(Item.YES)
    table.idle(21)
    table.deal()


@seeded
@given(
    players=st.integers(2, 3),
    happenings=st.lists(anything, min_size=3, max_size=20),
    deck=st.permutations(TO_SHOW),
)
def test_scoring_now_and_everyone_showing_gives_the_verdict_for_the_cards_shown(
    players, happenings, deck
):
    table = after(players, happenings)
    assume(table.state.showing(Stage.DEAL, Stage.PLAY, Stage.SHOWDOWN))
    assume(table.failed != set(READERS))
    table.clear("seat1", "seat2", "seat3")  # people pick up their hands
    table.idle(1)
    table.events.clear()
    table.send(c.ScoreNow())
    assume(Obeyed(c.ScoreNow()) in table.events)  # the round may have ended by itself meanwhile
    assume(
        not GAMES["schnapp"].wins_alone(table.referee.rounds.game.first_pile)
    )  # then no hand decides
    seats, hands = table.referee.rounds.game.players, {}
    cards = (card for card in deck if table.lying.get(card, [None])[0] not in CENTRE)
    for _ in seats:
        game = table.state.game
        assert game.called, f"nobody is called, and only {list(hands)} have shown"
        seat, working = game.called[0], [name for name in READERS if name not in table.failed]
        assert seat not in hands, f"seat {seat} has shown, and is still called"
        hands[seat] = frozenset(islice(cards, 3))
        table.show(sorted(hands[seat]), working[0] if game.on_any_reader else f"seat{seat}")
        if game.on_any_reader and table.state.showing(Stage.SHOWDOWN):
            table.button(seat, 0)
        if table.state.hint == Hint(Ask.SCORE_THESE):
            table.button(seat, 0)
        if (hint := table.state.hint) and hint.ask is Ask.SECOND_PRESS:
            table.button(hint.seat, 0)
    table.idle(11)

    (verdict,) = (event.verdict for event in table.events if isinstance(event, RoundEnded))
    assert verdict.hands == hands
    assert verdict.losers == GAMES["schnapp"].losers(hands) or verdict.spared
