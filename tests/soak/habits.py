"""Everything that people and machines do in the soak, by name.

A family has some of these habits. The number is how often it then shows one, given the occasion.
A family with none presses for everything, on a table where nothing fails.
"""

from random import Random

# People who have only these habits must never be asked to show.
SKIPPED_PRESSES = {
    "no-first-press": (0.9, "The dealer deals without a press."),
    "no-turn-up-press": (0.9, "The dealer does not press for the pile."),
    "spoken-push": (0.8, "A push is only spoken."),
    "spoken-last-push": (0.7, "A push in the last lap is only spoken."),
    "knock-on-wood": (0.5, "The knock is on the table, not on the button."),
}
LUCK = {
    "schnapp-dealt": (0.1, "One or two players are dealt a Schnapp."),
    "schoepfung-dealt": (0.1, "A hand or the pile is dealt a Schöpfung."),
    "schnapp-near": (0.3, "The pile has the card that makes someone's Schnapp."),
    "schoepfung-near": (0.15, "The pile has the card that makes someone's Schöpfung."),
}
TABLES = {
    "one-reader": (1, "The table has a single reader."),
    "some-readers": (1, "Some places have no reader."),
    "weak-readers": (1, "A reader under more than one or two tags hears none, or the nearest."),
    "no-hold": (1, "The house has switched the hold off."),
    "house-rules": (1, "Other stakes, another ante, or no knock in the first lap."),
}
DEALING = {
    "deal-into-hands": (0.5, "Some seats' cards never touch their pads."),
    "quick-deal": (0.4, "Dealt cards rest for about half a second."),
    "cards-stay-on-pads": (0.6, "Dealt cards pile up on the pads."),
    "pass-in-the-deal": (0.2, "A dealt card crosses another pad for a quarter of a second."),
    "misdealt-card": (0.1, "A dealt card also rests on the wrong pad, before or after its own."),
    "stock-on-a-pad": (0.4, "Cards of the stock rest on the dealer's pad."),
    "both-packets": (0.6, "The dealer's pad reads both packets."),
    "face-down-packet": (0.5, "A packet lies face down in the centre, and may be exchanged."),
    "dealer-shows-late": (0.5, "The dealer's own cards are read after the pile is laid."),
    "presses-too-soon": (0.5, "The dealer presses twice before dealing."),
    "last-hand-stays": (0.6, "Hands still lie on the pads after the centre is cleared."),
}
SWAPPING = {
    "lay-then-take": (0.5, "The discard is laid on top before the other card is taken."),
    "one-at-a-time": (0.7, "Three cards are swapped one after another."),
    "three-as-a-packet": (0.15, "Three cards land on one slot, and are spread if the table asks."),
    "long-think": (0.15, "A player holds a centre card and thinks, or lays it on their pad."),
    "take-back": (0.15, "A swap is put back, and the player moves anew."),
    "amend": (0.2, "The mover swaps another card instead."),
    "two-cards": (0.15, "Two cards are swapped, and that is repaired or not."),
    "pile-on-top": (0.7, "The new pile is laid on top of the old one."),
    "slow-new-pile": (0.2, "The centre stays empty for over 10 s before the new pile."),
    "quick-play": (0.5, "A move follows the last within a second."),
}
FIDGETING = {
    "passing-card": (0.25, "A card passes over some reader for under 0.1 s."),
    "hovering-card": (0.2, "A held card is heard in the centre for under 0.7 s."),
    "hand-on-pad": (0.3, "A hand is put down on its pad, or picked up."),
    "card-on-wrong-pad": (0.08, "A card rests on a neighbour's pad."),
    "lift-and-put-back": (0.2, "A centre card is lifted and put back."),
    "across-two-slots": (0.15, "A centre card lies across two slots."),
    "slots-change": (0.15, "The centre cards change slots."),
    "stock-card": (0.08, "A card of the stock gets into the centre, and may stay."),
    "foreign-tag": (0.15, "A phone or a bank card lies on a reader."),
    "long-break": (0.003, "Nobody plays for over ten minutes."),
}
PRESSING = {
    "firm-presses": (0.8, "Outside play, a press lasts 0.6 s."),
    "early-press": (0.5, "The next player presses while a swap is under way."),
    "chess-clock": (0.5, "A player presses after their own swap."),
    "double-knock": (0.7, "The knocker presses twice."),
    "knocker-presses-on": (0.3, "The knocker presses again during the last lap."),
    "knock-then-push": (0.25, "A knock is turned into a push by a hold."),
    "press-out-of-turn": (0.1, "Someone presses out of turn and lets the question lapse."),
    "late-push": (0.6, "A seat that was passed over holds its button after all."),
    "long-push": (0.25, "A push is held for so long that the menu opens."),
}
ANSWERING = {
    "answers-late": (0.6, "What the table asks is done several seconds later."),
    "ignores-hints": (0.7, "A hint or a question gets no answer."),
    "refuses-to-show": (0.4, "Asked to show, people deal the next round."),
    "shows-one-by-one": (0.7, "A hand is shown card by card."),
    "shows-unasked": (0.7, "All hands are laid on the pads when the round is over."),
    "shows-when-invited": (0.8, "A seat shows after its last move, while the others still play."),
    "one-card-over-the-reader": (0.7, "Of a hand that is laid open, one card is over the reader."),
    "hand-for-pile": (0.2, "The last player lays their hand open in place of the pile."),
    "schnapp-thrown": (0.5, "A hand that ends the round is thrown on the pile at once."),
    "hands-on-the-pile": (0.5, "Hands are thrown on the pile when the round is over."),
    "gathers-at-once": (0.5, "The cards are gathered without waiting for the verdict."),
}
COMMANDS = {
    "by-menu": (0.6, "A command is given with the button's menu, not with a phone."),
    "starts-by-phone": (0.7, "The game is started from a phone."),
    "undo": (0.12, "A push, a knock or a swap is undone."),
    "set-turn": (0.5, "The table is told whose turn it is."),
    "score-now": (0.04, "People stop in mid-round and have it scored."),
    "deal-again": (0.03, "People stop in mid-round and deal again."),
    "score-again": (0.2, "Everyone shows, and the round is scored again."),
    "say-who-pays": (0.15, "People overrule the verdict."),
    "correct-stakes": (0.2, "Someone's stakes are corrected."),
    "late-comer": (0.3, "Someone joins between rounds."),
    "leaves": (0.15, "Someone leaves between rounds."),
    "sits-out": (0.3, "Someone sits a round out."),
    "moves-seat": (0.3, "Someone moves to a free seat."),
    "renames": (0.3, "Someone is given a name."),
}
MACHINES = {
    "noise": (0.7, "Up to a fifth of the polls miss or are garbled."),
    "dead-pad": (0.08, "A pad's reader fails, for seconds or for the round."),
    "dead-centre": (0.06, "A centre reader fails, for seconds or for the round."),
    "dead-hub": (0.06, "The hub fails, for seconds or for the round."),
    "dead-display": (0.05, "The OLED or the buzzer fails."),
    "power-cut": (0.06, "The plug is pulled, and people play on in the dark."),
    "weak-card": (0.15, "A centre card drops out for up to 3 s, again and again."),
    "worn-contact": (0.6, "A button's contact opens for under 20 ms during a press."),
    "stuck-button": (0.04, "A button sticks for a quarter of a minute."),
}
# What no reader could tell from something else. Such a round is played like any other, and is
# counted apart. Those with a chance of 0 come about by themselves, when other habits meet.
LIMITS = {
    "dawdling-three": (
        0.1,
        "A swap of three that pauses for longer than the table waits, after a first card that "
        "would end the round, is scored as a swap of one.",
    ),
    "unheard-change": (
        0.03,
        "Cards change hands where no reader hears it: between two players, or on a silenced slot.",
    ),
    "lingering-card": (
        0.03,
        "A card held over an empty centre slot for 0.7 s or more seems to lie there, and is named.",
    ),
    "strays-for-a-hand": (
        0,
        "Three cards that are not a seat's hand may be all that its reader hears, as its deal or "
        "as its showing.",
    ),
}
# A new group goes last, so that the families of all seeds keep their other habits.
SECOND_BUTTON = {"push-buttons": (0.8, "Each seat has a second button, and it is used to push.")}
GAMES = {
    "schwimmen": (
        1,
        "They play Schwimmen. Luck then gives Schnauz for Schnapp, and Feuer for Schöpfung.",
    ),
    "other-scoring": (1, "The house has its own rule for pairs, for Feuer or for ties."),
    "rich-deal": (0.25, "In Schwimmen, two hands or the pile are Schnauz or Feuer, or nearly."),
    "three-instead": (0.5, "All three are swapped, though the first alone would end the round."),
}

GROUPS = {
    "skipped-presses": SKIPPED_PRESSES,
    "luck": LUCK,
    "tables": TABLES,
    "dealing": DEALING,
    "swapping": SWAPPING,
    "fidgeting": FIDGETING,
    "pressing": PRESSING,
    "answering": ANSWERING,
    "commands": COMMANDS,
    "machines": MACHINES,
    "limits": LIMITS,
    "second-button": SECOND_BUTTON,
    "games": GAMES,
}
HABITS = {name: habit for group in GROUPS.values() for name, habit in group.items()}
NO_REASON_TO_SHOW = {*SKIPPED_PRESSES, *LUCK, "house-rules", "no-hold", "shows-unasked"}
NO_REASON_TO_SHOW |= {"weak-readers"}
NO_REASON_TO_SHOW |= SECOND_BUTTON.keys() | GAMES.keys()


def mix(seed, among=HABITS):
    """The habits of this seed's family: none, only skipped presses, a few, or most."""
    random = Random(f"mix {seed}")
    share = random.choice((0, 0, 0.05, 0.05, 0.15, 0.15, 0.15, 0.3, 0.3, 0.7))
    skips = random.choice((0, 0.5, 0.5, 1))
    shares = dict.fromkeys(HABITS, share) | dict.fromkeys(LUCK, 0.4)
    shares |= dict.fromkeys(SKIPPED_PRESSES, skips) | dict.fromkeys(LIMITS, share / 4)
    shares |= {"one-reader": share / 3, "some-readers": share / 2, "no-hold": share / 2}
    shares["weak-readers"] = 0.6
    shares |= {"schwimmen": 1 / 3, "other-scoring": 0.3, "rich-deal": 0.5}
    return frozenset(name for name in HABITS if random.random() < shares[name] and name in among)


def few(seed):
    """A handful of habits. Many at once fail the watch anyway, which hides its faults."""
    random = Random(f"few {seed}")
    ordinary = [name for name in HABITS if name not in LIMITS | TABLES]
    names = frozenset(random.sample(ordinary, random.randint(3, 10)))
    return names | mix(seed, among={*SKIPPED_PRESSES, *LUCK, *TABLES, *GAMES})


class Habits:
    """Each habit has dice of its own, so that taking one away leaves the rest much as it was."""

    def __init__(self, names, seed, note, often=False):
        self.names, self._seed, self._note, self._often = names, seed, note, often
        self.begin_round(0)

    def begin_round(self, number):
        self.shown = set(self.names & {*TABLES, "schwimmen", "other-scoring"})  # in this round
        self._round, self._dice = number, {}

    def dice(self, name):
        if name not in self._dice:
            self._dice[name] = Random(f"{self._seed} {self._round} {name}")
        return self._dice[name]

    def now(self, name):
        """The habit's dice if the family shows it on this occasion, else None."""
        chance = HABITS[name][0]
        if self._often:
            chance = max(chance, min(0.7, 3 * chance))
        if name not in self.names or self.dice(name).random() >= chance:
            return None
        self.show(name)
        return self.dice(name)

    def show(self, name):
        if name not in self.shown or name not in LIMITS:
            self._note(f"[{name}] {HABITS[name][1]}")
        self.shown.add(name)
