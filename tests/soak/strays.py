"""Notices, from what people do, when three cards that are no hand may be all that a pad hears."""

from collections import defaultdict

SURELY_READ, NEVER_READ = 0.8, 0.25  # seconds on a pad


class DealtCards:
    """What has rested on each pad from the shuffle to the first swap."""

    def __init__(self):
        self._maybe, self._surely = defaultdict(set), defaultdict(set)

    def rest(self, card, seat, seconds, is_heard=True):
        if seconds > NEVER_READ:
            self._maybe[seat].add(card)
        if seconds >= SURELY_READ and is_heard:
            self._surely[seat].add(card)

    def may_pass_for(self, hands, first_pile, all_were_heard):
        """Whether every pad may have read exactly three cards, and some pad not its own."""
        maybe = {seat: self._maybe[seat] - {*first_pile} for seat in hands}
        surely = {s: self._surely[s] & maybe[s] if all_were_heard else set() for s in hands}
        read = [card for cards in surely.values() for card in cards]
        if len(read) != len({*read}) or not all(
            len(surely[s]) <= 3 <= len(maybe[s]) for s in hands
        ):
            return False
        return any(maybe[s] - {*hand} and surely[s] != {*hand} for s, hand in hands.items())
