"""The words of a verdict: some as they should read, and thousands checked claim by claim."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from schnapp_table.present.explain import explain_showdown, explain_verdict
from schnapp_table.rules.cards import name
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.games.schnapp import Kind, Rank, kind_of
from schnapp_table.rules.verdict import Reason
from tests.present.samples import CIRCLE, ELEMENTS, POINTS, TIE, deal, hands, settle, with_verdict

SCHNAPP = "erde-element erde-fee erde-gnom"
PAIR = "luft-pulp luft-gnom feuer-pulp"
FLUSH = "wasser-made wasser-maus wasser-fuchs"


def told(screen, language="en"):
    headline, sentences = explain_verdict(screen.verdict, language)
    return f"{headline}. {' '.join(sentences)}"


@pytest.mark.parametrize(
    ("screen", "words"),
    [
        (
            settle(TIE),
            "Seats 1 and 2 pay. Seats 1 and 2 have a flush. "
            "Gnome beats Goblin, Mouse beats Maggot: 1:1, both pay.",
        ),
        (
            settle(TIE, [0, 1, 1]),
            "Seats 1 and 2 lose. Seats 1 and 2 have a flush. "
            "Gnome beats Goblin, Mouse beats Maggot: 1:1.",
        ),
        (
            settle(POINTS, [0, 1]),
            "Seat 1 is out. Seats 1 and 2 have a pair. "
            "Pulp beats Fox, Mouse beats Maggot, but Hawk beats Snake: 2:1 for seat 2.",
        ),
        (
            settle(hands(PAIR, FLUSH)),
            "Seat 1 pays. Seat 1 has a pair, and seat 2 has a flush, which is better.",
        ),
        (
            settle(CIRCLE, [0, 0, 0]),
            "Nobody loses. Everyone would be out. "
            "Seats 1, 2 and 3 beat only each other, in a circle: 1 beats 2, 2 beats 3, 3 beats 1.",
        ),
        (
            settle(hands(SCHNAPP, FLUSH, PAIR)),
            "Seat 3 pays. Seat 1 has Schnapp. "
            "Seat 3 has a pair, and everyone else has at least a flush.",
        ),
        (
            settle(hands(SCHNAPP, "luft-element luft-fee luft-pulp")),
            "Nobody loses. Everyone has Schnapp, so everyone is safe.",
        ),
        (
            settle(hands("luft-element luft-fee luft-pulp", ELEMENTS)),
            "Seat 1 pays. Seat 2 has a Schöpfung, three elements: everyone else loses.",
        ),
        (
            settle(hands(ELEMENTS, "luft-fee"), pile="luft-made", as_dealt=True),
            "Seat 1 pays. The dealer's own hand is a Schöpfung, three elements: "
            "the dealer loses alone.",
        ),
        (
            settle(hands("", "luft-fee"), pile=ELEMENTS, as_dealt=True),
            "Seat 1 pays. The dealer turned up a Schöpfung, three elements: "
            "the dealer loses alone.",
        ),
    ],
)
def test_it_reads_as_a_person_would_say_it(screen, words):
    assert told(screen) == words


@pytest.mark.parametrize(
    ("held", "changes", "words"),
    [
        (TIE, {"reason": Reason.AGREED}, "Seats 1 and 2 pay. As the players agreed."),
        (TIE, {"reason": Reason.AGREED, "losers": ()}, "Nobody loses. As the players agreed."),
        (TIE, {"hands": {}}, "Seats 1 and 2 pay. "),
        (hands(SCHNAPP, PAIR), {"hands": hands(SCHNAPP)}, "Seat 2 pays. Seat 1 has Schnapp."),
        (
            hands(ELEMENTS, PAIR, FLUSH),
            {"hands": hands(ELEMENTS, "luft-pulp", ""), "swapped_three": 1},
            "Seats 2 and 3 pay. Seat 1 has a Schöpfung, three elements: everyone else loses. "
            "The last move: seat 1 swapped all three.",
        ),
    ],
)
def test_it_claims_nothing_about_hands_that_were_not_compared(held, changes, words):
    assert told(with_verdict(settle(held), **changes)) == words


def test_names_stay_as_they_are_written():
    names = {1: "{seat}", 3: "de Vries"}
    headline, sentences = explain_verdict(settle(CIRCLE).verdict, "en", names)
    assert headline == "{seat}, seat 2 and de Vries pay"
    assert sentences[0].endswith("{seat} beats 2, 2 beats de Vries, de Vries beats {seat}.")


def test_a_verdict_reads_as_a_german_would_say_it():
    assert told(settle(TIE), "de") == (
        "Platz 1 und 2 zahlen. Platz 1 und 2 haben drei einer Farbe. "
        "Gnom schlägt Kobold, Maus frisst Made: 1:1, beide zahlen."
    )


def test_a_hand_that_only_ties_beats_nobody():
    held = hands(
        "feuer-gnom feuer-fuchs feuer-maus",
        "luft-pulp luft-fuchs luft-made",
        "erde-fee erde-fuchs erde-maus",
    )
    assert told(settle(held)) == (
        "Seats 2 and 3 pay. Seats 2 and 3 have a flush and beat nobody. "
        "Pulp beats Fairy, Mouse beats Maggot: 1:1, both pay."
    )


KINDS = {
    "nothing": Kind.NOTHING,
    "a pair": Kind.PAIR,
    "a flush": Kind.FLUSH,
    "an army": Kind.ARMY,
    "Schnapp": Kind.SCHNAPP,
    "a Schöpfung": Kind.SCHOEPFUNG,
}
RANKS = {name(rank, "en"): rank for rank in Rank}


def numbers(words):
    return [int(digit) for digit in re.findall(r"\d", words)]


class Sceptic:
    """Reads an explanation, checks each sentence against the cards, and notes who it blames."""

    def __init__(self, held):
        self.held, self.subject, self.blamed = held, [], set()

    def hear(self, sentence):
        seats, kind = r"Seats? ([\d, ]*(?:and )?\d)", f"({'|'.join(KINDS)})"
        for pattern, check in {
            "Everyone has Schnapp.*": self.all_schnapp,
            f"{seats} has a Schöpfung.*": self.schoepfung,
            f"{seats} ha(?:s|ve) {kind}\\.": self.have,
            f"{seats} has {kind}(?: and loses|, and .* {kind}(?:, which is better)?)\\.": self.low,
            f"{seats} ha(?:s|ve) {kind} and beats? nobody\\.": self.beat_nobody,
            "They all tie.*": self.all_tie,
            f"{seats} beat only each other, in a circle: (.*)": self.circle,
            r"(.*): (\d):(\d)(?: (for|with) seat (\d))?(?:, both pay)?\.": self.duel,
        }.items():
            if match := re.fullmatch(pattern, sentence):
                return check(*match.groups()) or check.__name__
        pytest.fail(f"not understood: {sentence}")

    def beaten_by(self, seat):
        return {
            other
            for other, hand in self.held.items()
            if GAMES["schnapp"].beats(self.held[seat], hand)
        }

    def all_schnapp(self):
        assert {kind_of(hand) for hand in self.held.values()} == {Kind.SCHNAPP}

    def schoepfung(self, seat):
        assert kind_of(self.held[int(seat)]) is Kind.SCHOEPFUNG
        self.blamed = self.held.keys() - {int(seat)}

    def have(self, seats, kind):
        self.subject = numbers(seats)
        assert self.subject == [s for s, hand in self.held.items() if kind_of(hand) is KINDS[kind]]

    def low(self, seat, kind, better):
        self.have(seat, kind)
        lowest, second, *_ = sorted(map(kind_of, self.held.values()))
        assert (lowest, second) == (KINDS[kind], KINDS[better or "Schnapp"])
        self.blamed.add(int(seat))

    def beat_nobody(self, seats, kind):
        self.subject = numbers(seats)
        assert all(kind_of(self.held[seat]) is KINDS[kind] for seat in self.subject)
        assert not any(map(self.beaten_by, self.subject))
        self.blamed.update(self.subject)

    def all_tie(self):
        assert len(self.subject) > 2
        for a, b in combinations(self.subject, 2):
            assert a not in self.beaten_by(b) and b not in self.beaten_by(a)

    def circle(self, seats, wins):
        circle = set(numbers(seats))
        steps = [numbers(win) for win in wins.split(",")]
        assert all(loser in self.beaten_by(winner) for winner, loser in steps)
        assert all(self.beaten_by(seat) <= circle for seat in circle)
        for start in circle:
            reached = {start}
            for _ in circle:
                reached |= {loser for winner, loser in steps if winner in reached}
            assert reached == circle
        self.blamed |= circle
        return f"circle of {len(circle)}"

    def duel(self, wins, mine, theirs, outcome, seat):
        first = int(seat) if seat else self.subject[0]
        (second,) = set(self.subject) - {first}
        ranks = [sorted(card.rank for card in self.held[each]) for each in (first, second)]
        pairs = list(zip(*ranks, strict=True))
        said = Counter((RANKS[a], RANKS[b]) for a, b in re.findall(r"(\w+) beats (\w+)", wins))
        assert said == Counter((max(pair), min(pair)) for pair in pairs if len(set(pair)) == 2)
        assert int(mine) == sum(a > b for a, b in pairs)
        assert int(theirs) == sum(a < b for a, b in pairs)
        assert mine > theirs if outcome == "for" else mine == theirs
        self.blamed |= {second} if outcome else {first, second}
        return f"duel {outcome}"


def test_every_sentence_is_true_and_together_they_account_for_every_loser():
    random, heard = Random(1), Counter()
    for _ in range(6000):
        held = deal(random, random.randint(2, 8))
        losers = settle(held).verdict.losers
        headline, sentences = explain_showdown(GAMES["schnapp"], held, "en")
        sceptic = Sceptic(held)
        heard.update(map(sceptic.hear, sentences))
        assert tuple(numbers(headline)) == tuple(sorted(sceptic.blamed)) == losers
        assert "both pay" not in "".join(sentences) or len(losers) == 2
        german = explain_showdown(GAMES["schnapp"], held, "de")
        assert numbers(str(german)) == numbers(str((headline, sentences)))
    rare = {"schoepfung", "all_tie", "circle of 3", "circle of 8", "duel with", "duel None"}
    assert rare <= heard.keys()
