"""A simulated table with computer players, and what the people at the screen may do at it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Stage
from schnapp_table.players.computers import LEISURELY
from schnapp_table.players.layout import PACKET, STOCK, hand, on_reader, pad
from schnapp_table.players.onlooker import Onlooker
from schnapp_table.players.party import Party, every
from schnapp_table.players.seating import Sitter
from schnapp_table.players.situation import Due, Step
from schnapp_table.present.json_events import JsonEvent
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.sim.actions import Action, Button, Fault, Noise, Power, Send
from schnapp_table.sim.table import HEAD_START, SimTable
from schnapp_table.sim.world import StackLimit, World
from schnapp_table.virtual.buttons import Buttons
from schnapp_table.virtual.guide import Guide
from schnapp_table.virtual.script import ScriptWriter

HANDLING = 1.5  # computer players wait this much longer after a person has touched a card
NOISE_LEVELS = (0, 10, 30, 60)  # per cent


class VirtualTable:
    def __init__(
        self,
        seats: int,
        state: Path,
        random: Random,
        *,
        fast: bool = False,
        stack_limit: StackLimit | None = None,
        game: str = HouseRules.game,
    ) -> None:
        """`fast` leaves out the models of the chips, as `simulate --fast` does."""
        config = replace(standard_build(seats), rules=GAMES[game].usual)
        self.world = World(stack_limit=stack_limit, games=GAMES)
        self.seats = [seat.number for seat in config.seats]
        hubs = (hub.name for hub in config.hubs)
        self.parts = [*CENTRE, *map(pad, self.seats), "display", "buzzer", *hubs]
        self.script = ScriptWriter(seats, stack_limit, game)
        self.socket = state / "table.sock"
        onlooker = Onlooker()
        self.table = SimTable(
            config,
            self.world,
            state,
            fast=fast,
            report=self._hear,
            on_phone=lambda command: self._note(Send(command)),
            presenters=[onlooker],
            socket=self.socket,
        )
        # As `simulate` begins, so that a replay meets the very same noise.
        self._start = HEAD_START if config.hubs else 0.0
        self.table.run_until(self._start)
        sitters = dict.fromkeys(self.seats, Sitter.COMPUTER) | {1: Sitter.PERSON}
        self.party = Party(self.table, onlooker, sitters, self._act, random, LEISURELY)
        self.guide = Guide(self.party)
        self._buttons = Buttons(self.party, self.guide)
        every(self.world.clock, 20, self._release)

    def reachable(self) -> dict[int, Card]:
        """What a person may move, by number. A computer player's cards only after the verdict."""
        party, layout = self.party, self.party.layout
        if wanted := self.guide.enroller.wanted:
            return {layout.numbers[wanted]: wanted} if wanted in layout.shown else {}
        own = (card for seat in party.seating.people for card in layout.held(seat))
        packet = layout.places[PACKET] if self._person_deals() else []
        cards = layout.shown.union(own, layout.places[STOCK][-1:], packet)
        return {layout.numbers[card]: card for card in cards}

    def targets(self) -> list[str]:
        packet = [PACKET] if self._person_deals() else []
        hands = map(hand, self.party.seating.people)
        return [STOCK, *packet, *CENTRE, *map(pad, self.seats), *hands]

    def is_due(self, message: Mapping[str, object]) -> bool:
        """A button stays down for as long as the page says it was, however slow the table is."""
        match message:
            case {"button": int(seat), "ms": int(ms)}:
                return self._buttons.has_been_down(seat, ms)
        return True

    def obey(self, message: Mapping[str, object]) -> None:
        """Does what a page asks. It may be behind the table, so what does not fit is dropped."""
        party, world, cards = self.party, self.world, self.reachable()
        match message:
            case {"button": int(seat), "down": bool(down)} if seat in self.seats:
                (self._buttons.down if down else self._buttons.up)(int(seat))
            case {"touch": True}:
                party.hold_back(HANDLING)
            case {"card": int(number), "to": str(place)} if number in cards:
                self._move(cards[number], place)
            case {"card": int(one), "for": int(other)} if one in cards and other in cards:
                self._exchange(cards[one], cards[other])
            case {"offer": str(offer)}:
                self.guide.click(offer)
            case {"seat": int(seat), "sitter": str(who)} if seat in self.seats:
                if who in list(Sitter):
                    party.seating.wishes[seat] = Sitter(who)
            case {"power": bool(on)} if on != world.powered:
                self._act(Power(on))
            case {"part": str(part), "failed": bool(failed)} if part in self.parts:
                if failed != (part in world.failed):
                    self._act(Fault(part, failed))
            case {"noise": int(level)} if level in NOISE_LEVELS:
                self._act(Noise(level / 100))

    @property
    def _time(self) -> float:
        return self.world.clock.now() - self._start

    def _person_deals(self) -> bool:
        situation = self.party.situation
        is_dealing = not situation.in_play and not situation.spent
        return is_dealing and situation.game.dealer in self.party.seating.people

    def _may_move(self, source: str, target: str) -> bool:
        """The table would take a swap out of turn for the pushes of those who were passed over."""
        party, places = self.party, {source, target}
        movers = [seat for seat in party.seating.people if places & {hand(seat), pad(seat)}]
        if places & set(CENTRE) and any(map(party.jumps_the_turn, movers)):
            self.guide.refuse("card")
            return False
        party.hold_back(HANDLING)
        return True

    def _shows(self, card: Card, place: str) -> bool:
        """Lays a card of a hand on a reader to be read there, if it cannot be meant as a swap."""
        party, situation, game = self.party, self.party.situation, self.party.view.game
        seat = next((seat for seat in self.seats if card in party.layout.held(seat)), None)
        is_dealt = situation.in_play or situation.spent
        if not (seat and is_dealt and on_reader(place)) or party.view.overlay:
            return False
        is_over = game.stage is not Stage.PLAY or situation.due() == Due(Step.CALL, seat)
        is_asked = seat == situation.guest or (game.on_any_reader and seat in situation.invited)
        fills_a_gap = not party.layout.lying(place) and not situation.spent
        if place in CENTRE and (fills_a_gap or not (is_over or is_asked)):
            return False
        party.hold_back(HANDLING)
        party.layout.lend(seat, card, place)
        return True

    def _move(self, card: Card, place: str) -> None:
        layout = self.party.layout
        if place not in self.targets() or self._shows(card, place):
            return
        if card in layout.lent and place == hand(layout.lent[card].seat):
            layout.give_back(card)
        elif self._may_move(self._home(card), place):
            on_own_pad = place in map(pad, self.party.seating.people)
            layout.move(card, place, shown=card in layout.shown if on_own_pad else None)

    def _exchange(self, one: Card, other: Card) -> None:
        layout = self.party.layout
        here, there = layout.place_of(one), layout.place_of(other)
        if here == there or self._shows(one, there) or layout.lent.keys() & {one, other}:
            return
        if {here, there} <= set(self.targets()) and self._may_move(here, there):
            layout.exchange(one, other)

    def _home(self, card: Card) -> str:
        layout = self.party.layout
        return hand(layout.lent[card].seat) if card in layout.lent else layout.place_of(card)

    def _release(self) -> None:
        is_judged = self.party.situation.spent and self.party.view.game.verdict is not None
        self.script.release(self.party.layout, is_judged)

    def _act(self, action: Action) -> None:
        if isinstance(action, Button) and action.down == (action.seat in self.world.down):
            return  # two fingers on one button
        self._note(action)
        self.world.apply(action)

    def _note(self, action: Action) -> None:
        self.script.write(self._time, action, self.party.layout)

    def _hear(self, event: JsonEvent) -> None:
        if event["event"] == "verdict":
            self.script.comment(self._time, f"the verdict of round {event['round']}")
