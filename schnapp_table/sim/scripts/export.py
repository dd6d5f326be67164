"""A finished round as a table script, which is played once to prove that it gives the verdict."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version

from schnapp_table.errors import InputError
from schnapp_table.present.json_events import verdict_json
from schnapp_table.rules import log
from schnapp_table.rules.cards import DECK, Cards, highest_first
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.rules.showdown import Hands
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.sim.actions import Action, Button, Lift, Put, Send
from schnapp_table.sim.scripts.language import line, parse
from schnapp_table.sim.scripts.recording import Replay, replay_of
from schnapp_table.sim.table import play
from schnapp_table.store.history import Round, steps_of
from schnapp_table.table.commands import SayWhoPays
from schnapp_table.table.inputs import CENTRE

_PRESS, _HOLD = 0.1, 1.0


class _Telling:
    """A script being written, for a new game among the round's players."""

    def __init__(self, played: Round, dealer: int, rules: log.HouseRules) -> None:
        self._players, self._dealer = played.ended.players, dealer
        # Only if everybody swims do the stakes bear on who loses.
        swimming = not any(played.ended.stakes.values())
        self._rules = replace(rules, ante=rules.stakes) if swimming else rules
        self._seats = max(played.ended.stakes)
        self._header: list[str] = []
        self._lines: list[str] = []
        self._centre: list[Put] = []
        self.now = 1.0
        self.remark("The players join, and the dealer starts the game.")
        for seat in self._players:
            self.button(seat, _PRESS)
        self.button(dealer, _HOLD)

    def text(self) -> str:
        rules = self._rules
        knock = "yes" if rules.first_lap_knock else "no"
        header = [f"seats {self._seats}", f"stakes {rules.stakes}", f"ante {rules.ante}"]
        return "\n".join([*header, f"first-lap-knock {knock}", *self._header, *self._lines, ""])

    def remark(self, text: str) -> None:
        self._lines += ["", f"# {text}"]

    def do(self, action: Action, then_wait: float = 0.0) -> None:
        self._lines.append(line(self.now, action))
        self.now += then_wait

    def button(self, seat: int, length: float) -> None:
        self.do(Button(seat, down=True), length)
        self.do(Button(seat, down=False), 1.5)

    def recorded(self, replay: Replay, pressed: bool) -> None:
        self.remark("What lay on the table, the deal, and the round.")
        begun = self.now + 2
        press = [(-_PRESS, Button(self._dealer, True)), (0.0, Button(self._dealer, False))]
        for time, action in sorted([*press * pressed, *replay.actions], key=lambda timed: timed[0]):
            self.now = begun + time
            self.do(action)
        self._seats = max(self._seats, replay.seats)  # cards may lie where nobody plays
        self._header = replay.header

    def deal(self, hands: Hands, pile: Cards) -> None:
        self.remark("The deal.")
        self.button(self._dealer, _PRESS)
        for seat, hand in hands.items():
            for card in highest_first(hand):
                self.do(Put(card, (f"seat{seat}",)), 1.0)
                self.do(Lift(card))
        self.lay(pile)
        self.button(self._dealer, _PRESS)

    def lay(self, pile: Cards) -> None:
        """Changes the centre into this pile."""
        for lying in self._centre:
            if lying.thing not in pile:
                self.do(Lift(lying.thing))
        self.now += 0.5
        self._centre = [lying for lying in self._centre if lying.thing in pile]
        free = [slot for slot in CENTRE if all((slot,) != put.places for put in self._centre)]
        new = [card for card in highest_first(pile) if all(card != p.thing for p in self._centre)]
        for card, slot in zip(new, free, strict=False):
            self._centre.append(Put(card, (slot,)))
            self.do(self._centre[-1])
        self.now += 2.0

    def move(self, step: log.Entry | None, pile: Cards) -> None:
        match step:
            case log.Swap(seat):
                self.remark(f"Seat {seat} swaps.")
                self.lay(pile)
            case log.NewPile():
                self.remark("Everyone has pushed: a new pile.")
                self.lay(pile)
            case log.Knock(seat):
                self.remark(f"Seat {seat} knocks.")
                self.button(seat, _PRESS)
            case log.Push(seat):
                self.remark(f"Seat {seat} pushes.")
                self.button(seat, _HOLD)

    def agree(self, verdict: Verdict) -> None:
        if verdict.reason is Reason.AGREED:
            self.remark("The players say who pays.")
            self.now += 10.0  # after any verdict that the table gives by itself
            self.do(Send(SayWhoPays(verdict.losers)))


def export_script(game: int, played: Round, recording: str) -> str:
    """The most faithful script that gives the round's reason, hands and losers."""
    verdict = played.verdict
    losers = ", ".join(f"seat {seat}" for seat in verdict.losers) or "nobody"
    title = (
        f"# Game {game}, round {verdict.round}, from schnapp-table {version('schnapp-table')}.\n"
        f"# Ended by: {verdict.reason}. Lost by: {losers}.\n"
    )
    for how, telling in _tellings(played, recording):
        if _gives(script := title + how + telling.text(), verdict):
            return script
    raise InputError(f"game {game}, round {verdict.round}: no script gives its verdict again")


def _tellings(played: Round, recording: str) -> Iterator[tuple[str, _Telling]]:
    begun = steps_of(played.ended)[0]
    replay = replay_of(recording, played.deal.leftovers)
    # The press that begins a deal is not in its recording. On a table with one reader that press
    # starts play, and is not in the log as a shuffle either.
    for pressed in dict.fromkeys((played.deal.shuffled, True)) if replay.actions else ():
        telling = _Telling(played, begun.dealer, begun.rules)
        telling.recorded(replay, pressed)
        yield "# As the readers and buttons recorded it.\n", telling
    why = "does not replay to this verdict" if replay.actions else "is no longer kept"
    tidied = f"# Tidied: the recording {why}, so this is made from the game's log.\n"
    if logged := _move_by_move(played):
        yield tidied, logged
    lost = "# The table lost track of the moves, so the final hands are dealt outright.\n"
    yield tidied + lost, _showdown_only(played)


def _move_by_move(played: Round) -> _Telling | None:
    """Works back from the final hands to those that were dealt. None if the moves do not fit."""
    ended, hands = played.ended, dict(played.verdict.hands)
    for move in reversed(ended.moves):
        if isinstance(move, log.Exchange):
            return None
        if isinstance(move, log.Swap):
            if not move.took <= hands[move.seat]:
                return None
            hands[move.seat] = hands[move.seat] - move.took | move.gave
    pile = ended.first_pile
    if len(pile) != 3 or any(pile & hand for hand in hands.values()):
        return None
    telling = _Telling(played, ended.dealer, ended.rules)
    telling.deal(hands, pile)
    for move in ended.moves:
        if isinstance(move, log.Swap):
            pile = pile - move.took | move.gave
        elif isinstance(move, log.NewPile):
            pile = move.pile
        telling.move(move, pile)
    telling.agree(played.verdict)
    return telling


def _showdown_only(played: Round) -> _Telling:
    """For a round whose hands were known only when they were shown, or that was cut short."""
    ended, verdict = played.ended, played.verdict
    dealer, pile = ended.dealer, ended.first_pile
    if verdict.reason is not Reason.DEALER_SCHOEPFUNG:
        # A Schöpfung dealt to the dealer or the pile would count as the dealer's.
        seats = (dealer, *ended.players)
        dealer = next(seat for seat in seats if not _is_schoepfung(verdict.hands[seat]))
        pile = frozenset() if _is_schoepfung(ended.pile) else ended.pile
    held = frozenset().union(*verdict.hands.values())
    if len(pile) != 3 or pile & held:
        pile = frozenset([card for card in DECK if card not in held][:3])
    telling = _Telling(played, dealer, replace(ended.rules, first_lap_knock=True))
    telling.deal(verdict.hands, pile)
    if verdict.reason is Reason.KNOCK:
        seat = knocker = ended.left_of(dealer)
        telling.move(log.Knock(knocker), pile)
        while (seat := ended.left_of(seat)) != knocker:
            telling.move(log.Push(seat), pile)
    telling.agree(verdict)
    return telling


def _is_schoepfung(cards: Cards) -> bool:
    return len(cards) == 3 and kind_of(cards) is Kind.SCHOEPFUNG


def _gives(script: str, verdict: Verdict) -> bool:
    events = play(parse(script, "the retold round"), fast=True)
    told = [e for e in events if e["event"] == "verdict" or e.get("what") == "verdict"]
    if not told or told[-1].get("round") != 1:
        return False
    wanted = verdict_json(verdict)
    return all(told[-1][key] == wanted[key] for key in ("reason", "hands", "losers"))
