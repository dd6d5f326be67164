"""One round as it really is, whatever the table makes of it."""

from schnapp_table.rules.cards import DECK, Card, Rank, Suit
from tests.soak.books import SCHOEPFUNG, SPIRITS, ends_round, kind, left_of, outcome
from tests.soak.strays import DealtCards


class Round:
    def __init__(self, seats, dealer, habits):
        self.seats, self.dealer = seats, dealer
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
        dealt_to_the_pile = not self.moves and kind(self.pile) == SCHOEPFUNG
        return dealt_to_the_pile or any(map(ends_round, self.hands.values()))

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
        return outcome(self.hands, self.dealer, None if self.moves else self.pile)

    def _pass_on(self, pushes):
        self.moves, self.pushes = self.moves + 1, pushes
        self.turn = left_of(self.turn, self.seats)
        self.over = self.turn == self.knocker or self.ends_at_once


def _shuffle(seats, dealer, habits):
    """Luck is helped along, or the rare hands would hardly ever be played."""
    dice = habits.dice("cards")
    lucky, second = dice.sample(seats, 2)
    schnapp, other_schnapp = (
        dice.sample([Card(suit, rank) for rank in (*dice.sample(SPIRITS, 2), Rank.ELEMENT)], 3)
        for suit in dice.sample(list(Suit), 2)
    )
    elements = [Card(suit, Rank.ELEMENT) for suit in dice.sample(list(Suit), 3)]
    fixed = {}
    if luck := habits.now("schnapp-dealt"):
        fixed = {lucky: schnapp} | ({second: other_schnapp} if luck.random() < 0.3 else {})
    elif luck := habits.now("schoepfung-dealt"):
        fixed = {luck.choice((lucky, dealer, "pile")): elements}
    elif habits.now("schnapp-near"):
        fixed = {lucky: schnapp[:2], "pile": schnapp[2:]}
    elif habits.now("schoepfung-near"):
        fixed = {lucky: elements[:2], "pile": elements[2:]}
    taken = {card for cards in fixed.values() for card in cards}
    stock = [card for card in dice.sample(DECK, len(DECK)) if card not in taken]
    packets = {}
    for owner in ("pile", *seats):
        cards = fixed.get(owner, [])
        packets[owner] = dice.sample(cards + [stock.pop() for _ in range(3 - len(cards))], 3)
    pile = packets.pop("pile")
    return packets, pile, stock
