"""One round as it really is, whatever the table makes of it."""

from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.games.schnapp import DECK, Rank, Suit
from tests.rules import second_reading
from tests.soak.books import SPIRITS, left_of, rules_of
from tests.soak.strays import DealtCards


class Round:
    def __init__(self, seats, dealer, habits, house):
        self.seats, self.dealer, self.rules = seats, dealer, rules_of(house)
        self.ends_round = self.rules.ends_round
        self.hands, self.pile, self.stock = _shuffle(seats, dealer, habits)  # the pile by slot
        self.first_pile, self.dealt = self.pile, DealtCards()  # the first may lie face down
        self.has_changed = False  # the pile
        self.turn = left_of(dealer, seats)
        self.moves = self.pushes = 0
        self.knocker = None
        self.over = False  # from now on, a verdict is in order
        self.agreed = None  # the losers, if people have named them
        self.may_be_void = False
        self.result = None  # "verdict" or "void", once the table has said so

    @property
    def ends_at_once(self):
        dealt_to_the_pile = not self.moves and self.rules.costs_the_dealer(self.pile)
        return dealt_to_the_pile or any(map(self.ends_round, self.hands.values()))

    @property
    def is_last_turn(self):
        return left_of(self.turn, self.seats) == self.knocker

    def after(self, pairs):
        """The mover's hand after giving and taking these pairs of cards."""
        taken = dict(pairs)
        return [taken.get(card, card) for card in self.hands[self.turn]]

    def swap(self, pairs):
        given = {take: give for give, take in pairs}
        self.hands[self.turn], self.has_changed = self.after(pairs), True
        self.pile = [given.get(card, card) for card in self.pile]
        self._pass_on(pushes=0)

    def push(self):
        self._pass_on(self.pushes + 1)

    def knock(self):
        self.knocker = self.turn
        self._pass_on(pushes=0)

    def replace_pile(self):
        self.pile, self.stock, self.pushes = self.stock[:3], self.stock[3:] + self.pile, 0

    def outcome(self):
        if self.agreed is not None:
            return "agreed", self.agreed
        return self.rules.outcome(self.hands, self.dealer, None if self.moves else self.pile)

    def _pass_on(self, pushes):
        self.moves, self.pushes = self.moves + 1, pushes
        self.turn = left_of(self.turn, self.seats)
        self.over = self.turn == self.knocker or self.ends_at_once


def _shuffle(seats, dealer, habits):
    """Luck is helped along, or the rare hands would hardly ever be played."""
    dice = habits.dice("cards")
    lucky, second = dice.sample(seats, 2)
    is_schwimmen = "schwimmen" in habits.names
    deck, schnapp, other_schnapp, elements = (_skat_pack if is_schwimmen else _schnapp_deck)(dice)
    fixed = {}
    if is_schwimmen and (luck := habits.now("rich-deal")):
        rich = (schnapp, luck.choice((other_schnapp, elements)))
        owners = luck.sample((lucky, second, "pile"), 2)
        fixed = {
            owner: hand[: luck.choice((2, 3, 3))] for owner, hand in zip(owners, rich, strict=True)
        }
    elif luck := habits.now("schnapp-dealt"):
        fixed = {lucky: schnapp} | ({second: other_schnapp} if luck.random() < 0.3 else {})
    elif luck := habits.now("schoepfung-dealt"):
        fixed = {luck.choice((lucky, dealer, "pile")): elements}
    elif habits.now("schnapp-near"):
        fixed = {lucky: schnapp[:2], "pile": schnapp[2:]}
    elif habits.now("schoepfung-near"):
        fixed = {lucky: elements[:2], "pile": elements[2:]}
    taken = {card for cards in fixed.values() for card in cards}
    stock = [card for card in dice.sample(deck, len(deck)) if card not in taken]
    packets = {}
    for owner in ("pile", *seats):
        cards = fixed.get(owner, [])
        packets[owner] = dice.sample(cards + [stock.pop() for _ in range(3 - len(cards))], 3)
    pile = packets.pop("pile")
    return packets, pile, stock


def _schnapp_deck(dice):
    """The deck, two Schnapps and a Schöpfung."""
    schnapp, other_schnapp = (
        dice.sample([Card(suit, rank) for rank in (*dice.sample(SPIRITS, 2), Rank.ELEMENT)], 3)
        for suit in dice.sample(list(Suit), 2)
    )
    elements = [Card(suit, Rank.ELEMENT) for suit in dice.sample(list(Suit), 3)]
    return DECK, schnapp, other_schnapp, elements


def _skat_pack(dice):
    """The pack, two Schnauz, and a Feuer that can lie beside the first."""
    suits, tens = dice.sample(second_reading.SUITS, 4), second_reading.RANKS[3:7]
    schnauz = ([f"{suit}-{rank}" for rank in (*dice.sample(tens, 2), "ass")] for suit in suits[:2])
    hands = (dice.sample(hand, 3) for hand in (*schnauz, [f"{suit}-ass" for suit in suits[1:]]))
    return [list(map(parse_card, cards)) for cards in (second_reading.PACK, *hands)]
