"""The ways in which cards get into the centre and out of it. A pair is (given, taken)."""

from functools import partial

from schnapp_table.datatypes.hints import Ask
from tests.soak.family import pad
from tests.soak.fidgets import stray_reading


def swap(family, pairs, meanwhile):
    """`meanwhile` is called once a swap is under way that will go through without a long halt."""
    truth, habits = family.round, family.habits
    family.felt.note(f"seat {truth.turn} swaps: " + ", ".join(f"{a} for {b}" for a, b in pairs))
    if family.stack_limit and any(take in family.felt.never_heard for _, take in pairs):
        habits.show("unheard-change")  # a phone or another card has silenced its slot
    two = pairs[:2] if len(pairs) == 3 else [*pairs, _other_pair(family, pairs[0])]
    harmless = not truth.ends_round(truth.after(two[:1])) and not truth.ends_round(truth.after(two))
    if harmless and habits.now("two-cards"):
        pairs = _two_cards(family, two, pairs)
    elif len(pairs) == 1:
        _single(family, pairs[0], meanwhile)
    elif (truth.is_last_turn or not harmless) and (dice := habits.now("dawdling-three")):
        _one_at_a_time(family, pairs, lambda: family.felt.wait(dice.uniform(4, 12)))
    elif dice := habits.now("three-as-a-packet"):
        _as_a_packet(family, pairs, dice)
    elif habits.now("one-at-a-time"):
        _one_at_a_time(family, pairs, meanwhile)
    else:
        _all_three(family, pairs, meanwhile)
    truth.swap(pairs)


def exchange(family, pair, slot, meanwhile=lambda: None):
    """One card for another. It returns at the moment when the second of them moves."""
    felt, (give, take) = family.felt, pair
    steps = [partial(felt.lift, take), partial(family.lay_open, give, slot)]
    if family.habits.now("lay-then-take"):
        steps.reverse()
    steps[0]()
    family.pause(0.2, 0.5)
    stray_reading(family, busy=(*pair, *family.round.hands[family.round.turn]))
    meanwhile()
    family.pause(0.1, 0.4)
    steps[1]()


def swap_and_put_back(family, pair, between):
    slot = family.round.pile.index(pair[1])
    family.felt.note(f"seat {family.round.turn} swaps {pair[0]} for {pair[1]}, and will regret it")
    exchange(family, pair, slot)
    between()
    exchange(family, pair[::-1], slot)


def new_pile(family):
    felt, truth = family.felt, family.round
    old = truth.pile
    if family.stack_limit and not felt.never_heard.isdisjoint(old):
        family.habits.show("unheard-change")
    truth.replace_pile()
    felt.note("everyone has pushed: a new pile")
    on_top = family.habits.now("pile-on-top")
    if not on_top:
        felt.lift_all(old, gap=0.15)
        slow = family.habits.now("slow-new-pile")
        felt.wait(slow.uniform(11, 14) if slow else 1)
    for slot, card in enumerate(truth.pile):
        family.lay_open(card, slot)
        felt.wait(0.3)
    if on_top:
        felt.wait_for(lambda: felt.state.hint, on_top.uniform(0.5, 5))
        if family.heeds():
            felt.lift_all(old, gap=0.2)
        else:
            for card in old:
                felt.later(on_top.uniform(3, 6), partial(felt.lift, card))
    felt.wait(0.5)


def _other_pair(family, pair):
    truth, dice = family.round, family.habits.dice("other pair")
    give = dice.choice([card for card in truth.hands[truth.turn] if card != pair[0]])
    return give, dice.choice([card for card in truth.pile if card != pair[1]])


def _single(family, pair, meanwhile):
    felt, truth, (give, take) = family.felt, family.round, pair
    slot = truth.pile.index(take)
    if dice := family.habits.now("amend"):
        first = _other_pair(family, pair)[0]
        felt.note(f"{first} is laid first, and then {give} in its place")
        exchange(family, (first, take), slot)
        felt.wait(dice.uniform(0.8, 2.2))
        exchange(family, (give, first), slot)
    elif dice := family.habits.now("long-think"):
        felt.lift(take)
        if dice.random() < 0.5:
            felt.put(take, pad(truth.turn))
        felt.wait(dice.uniform(3, 14))
        family.lay_open(give, slot)
    else:
        exchange(family, pair, slot, meanwhile)


def _all_three(family, pairs, meanwhile):
    felt, pile = family.felt, family.round.pile
    steps = [partial(felt.lift, take) for _, take in pairs]
    lays = [partial(family.lay_open, give, pile.index(take)) for give, take in pairs]
    steps = lays + steps if family.habits.now("lay-then-take") else steps + lays
    for number, step in enumerate(steps):
        if number:
            family.pause(0.1, 0.4)
        if number == 3:
            meanwhile()
            family.pause(0.2, 0.6)
        step()


def _as_a_packet(family, pairs, dice):
    felt, pile, slot = family.felt, family.round.pile, dice.randrange(3)
    felt.lift_all(pile, gap=0.1)
    felt.wait(0.5)
    for give, _ in pairs:
        family.lay_open(give, slot)
        felt.wait(0.02)
    if family.round.is_last_turn or family.round.ends_round(pile):
        return
    felt.wait_for(lambda: felt.state.hint, dice.uniform(1, 4))
    for give, take in pairs:  # the next player has to see them
        family.lay_open(give, pile.index(take))
        felt.wait(0.3)


def _one_at_a_time(family, pairs, after_the_first):
    for number, pair in enumerate(pairs):
        exchange(family, pair, family.round.pile.index(pair[1]))
        if number < 2:
            family.pause(0.2, 1)
        if number == 0:
            after_the_first()
            family.pause(0.1, 1.4)


def _two_cards(family, two, meant):
    """Returns the pairs that have been swapped in the end."""
    felt, pile = family.felt, family.round.pile
    for pair in two:
        exchange(family, pair, pile.index(pair[1]))
        felt.wait(0.5)
    if family.habits.now("ignores-hints"):
        felt.note("it stays at two cards")
        return two
    felt.wait_for(lambda: family.asked(Ask.ONE_OR_THREE), 4)
    felt.wait(0.7)
    if len(meant) == 3:
        exchange(family, meant[2], pile.index(meant[2][1]))
    else:
        exchange(family, two[1][::-1], pile.index(two[1][1]))
    return meant
