"""A game from its lobby to its winner. The log says which phase it is in, and this follows it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import inf

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Focus, Sighting
from schnapp_table.datatypes.memory import Deck, Memory
from schnapp_table.datatypes.menus import Line, Undone
from schnapp_table.datatypes.names import can_be_had
from schnapp_table.datatypes.state import Action, Player, PublicGame, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.referee import commands
from schnapp_table.referee.advice.narrator import Announcer
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.output import Output
from schnapp_table.referee.phases.deal import Deal
from schnapp_table.referee.phases.lobby import Lobby, Won, next_lobby
from schnapp_table.referee.phases.next_deal import NextDeal, judged_cards
from schnapp_table.referee.phases.other_deck import OtherDeck
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.phases.round import Round
from schnapp_table.referee.prompt import Prompt
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.buttons import Gesture, Touch
from schnapp_table.referee.sensing.sensor import Sensor
from schnapp_table.referee.settings import Settings
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.steps import IN_ROUND, IllegalStep


class Rounds:
    """All that the rest of the referee knows of the game.

    On each pass it gets `see` for each sighting, `look`, then any `press` or `obey`, and `tick`.
    It adds its log entries and its events to `output`.
    """

    def __init__(
        self,
        output: Output,
        memory: Memory,
        settings: Settings,
        times: Times,
        seats: tuple[int, ...],
        now: float,
    ) -> None:
        self._journal = journal = Journal(memory.log, output)
        self._next = NextDeal(times, journal.game, now)
        self._context = Context(journal, Prompt(times.question), settings, times, seats, self._next)
        self._announcer = Announcer(journal)
        self._output, self._sensor = output, Sensor(times, now)
        self.use_deck(memory.deck)
        self._scene = self._sensor.look(now)
        self._round: Round | None = None  # it is kept until the next one, for an undo
        self._phase = self._make_phase(after=None, goes_back=True)
        self._looks = self._phase.looks(self._scene)

    @property
    def game(self) -> Game:
        return self._journal.game

    @property
    def rules(self) -> log.HouseRules:
        """Of this game, or in the lobby of the next."""
        is_next = self.game.phase is Phase.LOBBY
        return self._context.settings.options.rules if is_next else self.game.rules

    @property
    def names(self) -> Mapping[int, str]:
        return self.game.names

    @property
    def focus(self) -> Focus:
        return self._phase.focus(self._scene)

    @property
    def active_at(self) -> float:
        """When a card was last laid. The table goes to sleep by this."""
        return self._sensor.active_at

    @property
    def packing_up(self) -> bool:
        return self._looks.packing_up

    @property
    def offered(self) -> frozenset[type]:
        may_be_dealt = self._next.proof is not None or self._round is None
        return commands.offered(self.game, may_be_dealt)

    @property
    def undo_line(self) -> Line | None:
        return commands.undo_line(self.game)

    # What happens

    def use_deck(self, deck: Deck) -> None:
        self._deck, game = deck, self.rules.game
        self._sensor.use(deck, GAMES[game].deck)
        self._other = OtherDeck(deck, game, self._context.times)

    def choose_game(self, game: str) -> None:
        self._output.changes += self._context.settings.choose("game", game)

    def see(self, sighting: Sighting) -> None:
        if self._other.game != self.rules.game:
            self.use_deck(self._deck)
        self._sensor.see(sighting)
        self._other.see(sighting)

    def look(self, now: float, dead_buttons: frozenset[int]) -> None:
        self._scene = scene = self._sensor.look(now)
        self._context.dead_buttons = dead_buttons
        if self._round:
            for reading in scene.readings:
                self._round.proof.take(reading)
            if self._phase is self._round and not scene.centre and not self._next.proof:
                self._note_last_cards(self._round)
        if self.game.phase is not Phase.LOBBY:
            self._next.look(self.game, scene)

    def press(self, gesture: Gesture, now: float) -> None:
        if offer := self._offer(now):
            self._take_offer(offer, gesture)
        else:
            self._phase.press(self._heeded(gesture), self._scene)
        self._follow_the_log()

    def _offer(self, now: float) -> str | None:
        """The other game, while people deal its cards. One reader hears them only at the end."""
        game = self.game
        is_dealing = game.phase not in (Phase.LOBBY, Phase.WON) and not game.first_pile
        return self._other.offer(now) if is_dealing else None

    def _take_offer(self, offer: str, press: Gesture) -> None:
        game, context, question = self.game, self._context, Hint(Ask.END_THIS_GAME, game=offer)
        if game.round > 1 and context.prompt.at(press.began) != question:
            context.prompt.put(question, press.at)
            return
        context.prompt.drop()
        self.choose_game(offer)
        self._journal.write(next_lobby(game, context.seats))
        self._follow_the_log()
        self._journal.accept(press.seat)
        self.obey(c.Start(game.dealer), press.at)
        self.use_deck(self._deck)  # or the offer would stand until the next sighting

    def obey(self, command: c.GameCommand, now: float) -> bool:
        """False if the command makes no sense now. Then nothing has changed."""
        if isinstance(command, c.Rename | c.CorrectName) and not can_be_had(command.name):
            self._context.prompt.put(Hint(Ask.OTHER_NAME, seat=command.seat), now)
            return False
        before, undone, played = self.game, self.undo_line, self._round
        try:
            watched = played.proof.watched if played else {}
            if (entries := commands.entries_for(command, self._context, watched)) is None:
                return False
            self._journal.write(*entries)
        except IllegalStep:
            return False
        game = self.game
        if isinstance(command, c.Undo) and undone and isinstance(undone.value, Undone):
            self._journal.tell(e.TakenBack(undone.value, undone.seat))
        elif before.phase in IN_ROUND and game.phase not in IN_ROUND and not game.last_round:
            self._journal.tell(e.RoundVoid())
            self._next.drop()
        if isinstance(command, c.Undo) or isinstance(game.last, log.Reopen | log.Settle):
            self._put_off_the_next_deal(before)
        self._follow_the_log(goes_back=not any(isinstance(entry, log.Dealt) for entry in entries))
        if isinstance(self._phase, Round):
            self._phase.obeyed(command, self._scene)
        return True

    def _put_off_the_next_deal(self, before: Game) -> None:
        """People have gone back to the last round, perhaps when the next had already begun."""
        game, played = self.game, self._round
        rounds = (game.deal, game.last_round and game.last_round.deal)
        is_left = before.deal and not any(before.deal is deal for deal in rounds)
        if played and is_left and not isinstance(before.last, log.Reopen):
            played.proof.naming.hide()
            self._next.hold(played.proof)
            self._round = None
        elif game.phase is not Phase.PLAY or game.over:
            self._next.hold(self._next.proof)

    def void_for_good(self, now: float) -> None:
        """A round under way is void, and so is every undo, since cards are about to be named."""
        if self.game.phase in IN_ROUND:
            self._journal.tell(e.RoundVoid())
        if self.game.phase in IN_ROUND or self.game.before:
            self._journal.write(log.DealAgain(for_good=True))
        self._next.drop()
        self._follow_the_log()

    def wait_afresh(self, now: float) -> None:
        self._phase.wait_afresh(now)

    def tick(self, now: float) -> None:
        was_over = self.game.over
        self._phase.tick(self._scene)
        played, has_ended = self._round, self.game.over and not was_over
        if played and has_ended and played.ending.shown.late.may_lie_open(now):
            self._sensor.read_pads_again(played.proof.centre.first_at, now)
        while self._follow_the_log():
            self._phase.tick(self._scene)
        self._looks = looks = self._phase.looks(self._scene)
        self._announcer.tell_verdict()
        self._announcer.tell_turn(looks.turn, looks.turns_taken)
        self._announcer.tell_called(looks.called, looks.on_any_reader)

    # What is public

    def action(self, seat: int, touch: Touch) -> Action:
        if self._offer(now := self._scene.now):
            return Action.LOBBY
        return self._phase.action(self._heeded(Gesture(seat, touch, now, now)), self._scene)

    def hint(self, now: float) -> Hint | None:
        if offer := self._offer(now):
            other: Hint | None = Hint(Ask.OTHER_GAME, game=offer)
        else:
            other = None if self.game.phase in (Phase.LOBBY, Phase.WON) else self._other.stray(now)
        return self._context.prompt.at(now) or other or self._phase.hint(self._scene)

    def lit(self) -> frozenset[int]:
        return self._looks.lit

    def public_game(self, now: float) -> PublicGame:
        return _public(self.game, self.rules, self._looks, self._scene.blind and self._scene.ready)

    def _heeded(self, press: Gesture) -> Gesture:
        """A house may switch the hold off in play, so that every press is a knock."""
        is_off = bool(self.game.to_move) and not self._context.settings.options.hold
        return press._replace(touch=Touch.PRESS) if is_off and press.touch is Touch.HOLD else press

    # The phases

    def _follow_the_log(self, goes_back: bool = False) -> bool:
        """True if the phase has changed."""
        former, game = self._phase, self.game
        if type(former) is _PHASES[game.phase] and former.deal is game.deal:
            return False
        self._announcer.tell_verdict()
        if former is self._round and game.phase is not Phase.PLAY and not former.is_overtaken:
            self._note_last_cards(self._round)
            if not self._next.is_held:
                self._next.drop()  # its cards were shown for this verdict, or are given up
        self._phase = self._make_phase(former, goes_back)
        while former.handed_on:
            self._phase.press(self._heeded(former.handed_on.pop(0)), self._scene)
        self._looks = self._phase.looks(self._scene)
        return True

    def _note_last_cards(self, played: Round) -> None:
        game = self.game
        hands = {card: read.place for card, read in played.proof.on_pads.items()}
        self._next.follow_round(hands | judged_cards(game), self._scene.centre | game.pile)

    def _make_phase(self, after: GamePhase | None, goes_back: bool) -> GamePhase:
        context, game, scene = self._context, self.game, self._scene
        just_now = scene.now if isinstance(after, Round) else -inf
        if game.phase is Phase.LOBBY:
            self._round = None
            self._next.drop()
            return Lobby(context)
        if game.phase is not Phase.PLAY:
            return Won(context, just_now) if game.phase is Phase.WON else Deal(context, just_now)
        if not self._round or self._round.deal is not game.deal:
            proof = self._resumed() if goes_back else self._next.take(scene)
            self._round = Round(context, proof, scene.now)
        return self._round

    def _resumed(self) -> Proof:
        """All that the table knows of a round that it has not watched."""
        game, now = self.game, self._scene.now
        proof = Proof(self._context.times, -inf, game.pile)
        proof.over_at = -inf if game.over else inf
        proof.lose_sight(now)
        if game.face_up:
            proof.naming.turn_up(game.face_up)
        for seat, cards in game.shown.items():
            proof.claim(seat, cards, -inf)
        return proof


_PHASES: dict[Phase, type[GamePhase]] = {
    Phase.LOBBY: Lobby,
    Phase.GATHER: Deal,
    Phase.DEAL: Deal,
    Phase.PLAY: Round,
    Phase.WON: Won,
}


@lru_cache(maxsize=1)
def _public(game: Game, rules: log.HouseRules, looks: Looks, blind: bool) -> PublicGame:
    read = dict(looks.cards_read)
    players = (
        Player(
            seat,
            game.stakes[seat],
            seat in game.out,
            seat in game.sitting_out,
            seat in looks.unsure,
            read.get(seat, 0),
            game.people.numbers[seat],
        )
        for seat in game.in_sight
    )
    verdict = game.verdict and replace(game.verdict, people=game.people.as_now(game.verdict.people))
    return PublicGame(
        looks.stage,
        tuple(players),
        game.pot,
        game.round,
        game.dealer,
        looks.pile,
        turn=looks.turn,
        knocker=game.knocker,
        may_knock=game.may_knock,
        pile_due=looks.pile_due,
        sees_swaps=not blind,
        countdown=looks.countdown,
        called=looks.called,
        on_any_reader=looks.on_any_reader,
        unclaimed=looks.unclaimed,
        verdict=verdict if looks.stage in (Stage.GATHER, Stage.WON) else None,
        winner=game.winner,
        winner_name=game.at_the_end[game.winner].name if game.winner else "",
        rules=rules,
    )
