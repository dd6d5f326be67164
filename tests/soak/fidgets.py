"""What people do between moves, and beside them, that is no move."""

from functools import partial

from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.inputs import CENTRE
from tests.soak.books import left_of
from tests.soak.family import pad

_PHONE, _BANK_CARD = bytes.fromhex("08a1b2c3"), bytes.fromhex("5f3e2d1c")


def fidget(family):
    for habit, act in _FIDGETS.items():
        if dice := family.habits.now(habit):
            act(family, dice)
    foreign_tag(family)
    stray_reading(family)
    if family.asked(Ask.NUDGE) and family.faults.weak and family.heeds():
        family.felt.note("the weak card is nudged")
        family.faults.weak = None


def foreign_tag(family):
    if dice := family.habits.now("foreign-tag"):
        tag = dice.choice((_PHONE, _BANK_CARD))
        family.felt.put(tag, dice.choice(_places(family)))
        family.felt.later(dice.uniform(1, 12), partial(family.felt.lift, tag))


def stray_reading(family, busy=()):
    """A reader hears a card in someone's hand. This also happens in the middle of a swap."""
    for habit, places, shortest, longest in (
        ("passing-card", _places(family), 0.02, 0.09),
        ("hovering-card", CENTRE, 0.12, 0.6),
    ):
        held = [card for hand in family.round.hands.values() for card in hand]
        held = [card for card in held if card not in family.felt.where and card not in busy]
        if held and (dice := family.habits.now(habit)):
            place, seconds = dice.choice(places), dice.uniform(shortest, longest)
            family.felt.rest(dice.choice(held), place, seconds)
            family.felt.wait(0.3)


def _places(family):
    return [*CENTRE, *map(pad, family.round.seats)]


def _hand_on_pad(family, dice):
    seat = dice.choice(family.round.seats)
    hand = family.round.hands[seat]
    if any(card in family.felt.where for card in hand):
        family.felt.lift_all(hand)
        return
    for card in hand[: dice.choice((1, 2, 3, 3, 3))]:
        family.felt.put(card, pad(seat))
        family.round.dealt.rest(card, seat, 1, is_heard=False)
        family.note_strays()
        family.felt.wait(dice.uniform(0, 0.3))


def _card_on_wrong_pad(family, dice):
    truth = family.round
    seat = dice.choice(truth.seats)
    card = dice.choice(truth.hands[seat])
    neighbour = left_of(seat, truth.seats)
    seconds = dice.uniform(0.5, 5)
    truth.dealt.rest(card, neighbour, seconds, is_heard=False)
    family.note_strays()
    family.felt.rest(card, pad(neighbour), seconds)


def _lift_and_put_back(family, dice):
    slot = dice.randrange(3)
    family.felt.lift(family.round.pile[slot])
    family.felt.wait(dice.uniform(0.3, 4))
    family.lay_open(family.round.pile[slot], slot)
    family.felt.wait(0.5)


def _across_two_slots(family, dice):
    slot = dice.randrange(3)
    family.felt.put(family.round.pile[slot], CENTRE[slot], CENTRE[1 if slot != 1 else 2])
    family.felt.wait(0.5)


def _slots_change(family, dice):
    family.round.pile = dice.sample(family.round.pile, 3)
    for slot, card in enumerate(family.round.pile):
        family.lay_open(card, slot)
        family.felt.wait(dice.uniform(0.1, 0.8))


def _stock_card(family, dice):
    felt, truth, slot = family.felt, family.round, dice.randrange(3)
    stray, old = truth.stock[0], truth.pile[slot]
    if dice.random() < 0.5:
        felt.lift(old)
        felt.wait(0.5)
    family.lay_open(stray, slot)
    felt.wait_for(lambda: family.asked(Ask.TAKE_AWAY, Ask.PUT_BACK), 5)
    if family.heeds():
        felt.lift(stray)
        family.lay_open(old, slot)
    else:
        felt.lift(old)
        truth.pile[slot], truth.stock = stray, [*truth.stock[1:], old]
    felt.wait(1.5)


def _long_break(family, dice):
    family.felt.wait(dice.uniform(605, 620))


def _traded_cards(family, dice):
    one, other = (family.round.hands[seat] for seat in dice.sample(family.round.seats, 2))
    family.felt.lift_all([one[0], other[0]])
    family.felt.note(f"{one[0]} and {other[0]} change hands")
    one[0], other[0] = other[0], one[0]


def _lingering_card(family, dice):
    felt, truth, slot = family.felt, family.round, dice.randrange(3)
    felt.lift(truth.pile[slot])
    felt.rest(dice.choice(truth.hands[truth.turn]), CENTRE[slot], dice.uniform(0.7, 2))
    family.lay_open(truth.pile[slot], slot)
    felt.wait(1)


_FIDGETS = {
    "hand-on-pad": _hand_on_pad,
    "card-on-wrong-pad": _card_on_wrong_pad,
    "lift-and-put-back": _lift_and_put_back,
    "across-two-slots": _across_two_slots,
    "slots-change": _slots_change,
    "stock-card": _stock_card,
    "long-break": _long_break,
    "unheard-change": _traded_cards,
    "lingering-card": _lingering_card,
}
