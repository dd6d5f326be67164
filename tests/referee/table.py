"""The referee alone, with readers that are never late. A minute here takes about 20 ms."""

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE, Edge, Sighting, Tag
from schnapp_table.datatypes.memory import Memory
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.referee import Referee
from schnapp_table.rules import log
from schnapp_table.rules.games import GAME_OF_CARD, parse_card
from schnapp_table.rules.games.schnapp import DECK
from tests.rules import games as g
from tests.store.logs import settled

UIDS = {card: bytes([4, number]) for number, card in enumerate(DECK)}
BOTH_DECKS = {card: bytes([4, number]) for number, card in enumerate(GAME_OF_CARD)}
PADS = ("seat1", "seat2", "seat3", "seat4")
NO_PAD_AT_1 = (*CENTRE, *PADS[1:])
ONE_READER = CENTRE[:1]

HANDS = {1: g.ONE, 2: g.TWO, 3: g.THREE}
NEXT = {1: g.FOUR, 2: "wasser-made wasser-maus wasser-pulp", 3: "luft-gnom erde-gnom luft-kobold"}
NEXT_CARDS = " ".join(NEXT.values())
UNREAD = "", "", ""  # for `playing`: three hands that were dealt past the pads
FOX, ELEMENT, PULP = g.PILE.split()


def uid(name):
    return bytes.fromhex(name[4:]) if name.startswith("tag:") else BOTH_DECKS[parse_card(name)]


def swapped(*swaps, hands=HANDS):
    """The hands after these swaps, each as the card given and the card taken."""
    for gave, took in swaps:
        hands = {seat: cards.replace(gave, took) for seat, cards in hands.items()}
    return hands


SCHNAPP_BY_2 = swapped(("erde-made", ELEMENT))
LAST_SWAP = swapped(("luft-maus", PULP))


class Table:
    def __init__(self, entries=(), pile="", readers=(*CENTRE, *PADS), deck=UIDS, **options):
        """It starts from that log, with that pile in the centre."""
        self.now, self.readers, self.dead, self.unsettled = 100.0, readers, set(), set()
        self.lying = {reader: {} for reader in (*CENTRE, *PADS)}  # by UID: since when
        self.changes, self.events, self.self_test = list(entries), [], None
        self._deck, self._options = deck, Options(**options)
        self.lay(pile, then=0)
        self.restart(then=0.1)
        self.wait(3.4, briskly=0)
        self.events.clear()

    # What machines do

    def restart(self, then=1.5):
        entries = tuple(change for change in self.changes if isinstance(change, log.Entry))
        memory = Memory(entries, self._deck)
        setup = (1, 2, 3, 4), self.readers, Times(), self._options, memory
        self.referee = Referee(*setup, lambda language: self.self_test(language), self.now)
        for reader in self.lying:
            self._hear_afresh(reader)
        self.wait(then)

    def fail(self, *readers, then=0.5):
        self.dead.update(readers)
        self.wait(then)

    def mend(self, *readers, then=1.5):
        for reader in readers:
            self.dead.remove(reader)
            self._hear_afresh(reader)
        self.wait(then)

    def _hear_afresh(self, reader):
        self.lying[reader] = dict.fromkeys(self.lying[reader], self.now)

    def wait(self, seconds, briskly=0.95):
        """Ten polls a second at first, and then two."""
        began, end = self.now, self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + (0.1 if self.now - began < briskly else 0.5))
            self.now = end if end - self.now < 0.001 else self.now
            self.step()

    def step(self, *deeds):
        step = self.referee.step(self.now, [*map(self._sighting, self.readers), *deeds])
        self.state = step.state
        self.changes += step.changes + step.afterwards
        self.events += step.events

    def _sighting(self, reader):
        tags = tuple([Tag(uid, since, self.now) for uid, since in self.lying[reader].items()])
        return Sighting(
            reader, self.now, tags, reader not in self.unsettled, reader not in self.dead
        )

    # What people do

    def put(self, names, *places, then=1.0):
        """A place is a reader's name, or a seat."""
        self.lift(names, then=0)
        for place in places:
            reader = f"seat{place}" if isinstance(place, int) else place
            self.lying[reader] |= dict.fromkeys(map(uid, names.split()), self.now + 0.01)
        self.wait(then)

    def lift(self, names, then=0.3):
        for lying in self.lying.values():
            for name in names.split():
                lying.pop(uid(name), None)
        self.wait(then)

    def lay(self, names, then=1.2):
        """One card in each slot."""
        for name, slot in zip(names.split(), CENTRE, strict=False):
            self.put(name, slot, then=0)
        self.wait(then)

    def swap(self, gave, took, then=1.0):
        slots = list(map(self.slot_of, took.split()))
        self.lift(took)
        for name, slot in zip(gave.split(), slots, strict=True):
            self.put(name, slot, then=0)
        self.wait(then)

    def slot_of(self, name):
        return next(slot for slot in CENTRE if uid(name) in self.lying[slot])

    def show(self, place, names, seconds=0.6):
        """One card after another."""
        for name in names.split():
            self.put(name, place, then=seconds)
            self.lift(name, then=0.2)

    def show_all(self, hands=HANDS):
        """Side by side and card by card, each on their own pad."""
        self.lift(" ".join(hands.values()), then=0.1)
        for cards in zip(*map(str.split, hands.values()), strict=True):
            self.lay_open(dict(zip(hands, cards, strict=True)), then=0.6)
            self.lift(" ".join(cards), then=0.2)

    def lay_open(self, hands=HANDS, then=1.0):
        for seat, cards in hands.items():
            self.put(cards, seat, then=0)
        self.wait(then)

    def claim(self, seat, names, place="centre1"):
        self.show(place, names, 0.8)
        self.press(seat)

    def deal(self, hands, pile):
        self.show_all(hands)
        self.lay(pile)

    def finish(self):
        """The lit seat knocks, unless somebody has, and the others push."""
        self.wait(3)
        self.press(*(self.game.to_move if self.game.knocker else self.game.lap))
        self.wait(1)

    def gather(self, then=0.5):
        self.lying = {reader: {} for reader in self.lying}
        self.wait(then)

    def down(self, seat, seconds):
        self.step(Edge(seat, self.now, True))
        self.wait(seconds)

    def up(self, seat, then=0.7):
        self.step(Edge(seat, self.now, False))
        self.wait(then)

    def press(self, *seats, seconds=0.1, then=0.7):
        for seat in seats:
            self.down(seat, seconds)
            self.up(seat, then)

    def hold(self, *seats, then=0.7):
        self.press(*seats, seconds=0.6, then=then)

    def meaning(self, seat, held=False):
        """Presses or holds, and returns what the table showed that letting go would do."""
        self.down(seat, 0.6 if held else 0.1)
        action = self.state.holding.action
        self.up(seat)
        return action

    def sends(self, command, then=0.2):
        """Returns whether it was obeyed."""
        self.step(command)
        answer = self.told(e.Obeyed, e.Refused)[-1]
        self.wait(then)
        return answer == e.Obeyed(command)

    # What people see

    @property
    def public(self):
        return self.state.game

    @property
    def hint(self):
        return self.state.hint

    @property
    def pile(self):
        return " ".join(str(card or "?") for card in self.public.pile)

    @property
    def unsure(self):
        return [player.seat for player in self.public.players if player.unsure]

    @property
    def losers(self):
        return self.public.verdict and self.public.verdict.losers

    @property
    def called(self):
        return list(self.public.called)

    def has_scored(self, hands=HANDS):
        """Fails with what the table waits for, if it has given no verdict."""
        verdict = self.public.verdict
        assert verdict, f"{self.public.stage}: seats {self.called} are called, with {self.hint}"
        return verdict.hands == {seat: g.hand(cards) for seat, cards in hands.items()}

    def has_named(self, names):
        """Any of them, in the state as it is or in an event so far."""
        public = repr((self.state, self.events))
        return any(repr(parse_card(name)) in public for name in names.split())

    def told(self, *kinds):
        return [event for event in self.events if isinstance(event, kinds)]

    @property
    def reply(self):
        """To the last button."""
        answer = self.told(e.ButtonAnswered)[-1]
        return answer.seat, answer.reply

    # What only the referee knows

    @property
    def game(self):
        return self.referee.rounds.game

    @property
    def moves(self):
        """Such as "swap 1" or "knock 2". An inferred push is in brackets."""
        return in_words(self.game.moves)


def in_words(entries):
    def word(entry):
        text = f"{type(entry).__name__.lower()} {getattr(entry, 'seat', '')}".strip()
        return f"({text})" if getattr(entry, "inferred", False) else text

    return ", ".join(map(word, entries))


def playing(*hands, pile=g.PILE, face_up=True, first_lap_knock=True, **table):
    """The hands were read and picked up, the pile lies there, and seat 1 is to move."""
    hands = hands or (g.ONE, g.TWO, g.THREE)
    table = gathering(len(hands), first_lap_knock, **table)
    for seat, hand in enumerate(hands, 1):
        table.put(hand, seat, then=0)
    table.wait(0.6)
    table.gather(then=0.1)
    table.lay(pile)
    if face_up:
        table.press(len(hands))
    table.wait(3.4, briskly=0)
    table.events.clear()
    return table


def knocked(*hands, **how):
    table = playing(*hands, **how)
    table.press(1)
    return table


def asking(*hands, **how):
    """The last lap is over."""
    table = knocked(*hands, **how)
    table.press(*table.game.to_move)
    table.wait(1)
    return table


def between_rounds(**how):
    """Seat 1 has lost and deals next, and the pile still lies there."""
    return Table(settled(*g.deal_of(), *g.SCORED, log.Announced()), g.PILE, **how)


def gathering(players=3, first_lap_knock=True, **table):
    """A game has been started, and the last seat is to deal."""
    seats = tuple(range(1, players + 1))
    rules = log.HouseRules(first_lap_knock=first_lap_knock)
    return Table([log.Lobby(seats), log.Start(players, rules)], **table)


def starter():
    """Nobody has pressed since the game began, and the pile lies beside the one reader."""
    return gathering(readers=ONE_READER)


def guests(*pads):
    """The lap is over, and those with a pad have shown."""
    table = asking(*UNREAD, readers=(*CENTRE, *(f"seat{seat}" for seat in pads)))
    table.show_all({seat: HANDS[seat] for seat in pads if seat in HANDS})
    return table


def last_swap(*read):
    """Seat 3 has swapped one card a second ago, at the end of the last lap."""
    table = knocked(*read)
    table.press(2)
    table.swap("luft-maus", PULP)
    return table


def schnapp():
    """Seat 2 has swapped one card a second ago, for a Schnapp."""
    table = playing()
    table.swap("erde-made", ELEMENT)
    return table


def is_due_in(seconds, table):
    table.wait(seconds - 0.2)
    assert table.losers is None
    table.wait(0.4)
    return bool(table.losers)
