"""Keeps the advice steady enough to read, and carries out the offer that a person clicks."""

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.menus import Undone
from schnapp_table.datatypes.state import IN_ROUND, Stage
from schnapp_table.languages import texts
from schnapp_table.players.party import Party, every
from schnapp_table.players.routines import LONG_HOLD
from schnapp_table.present.texts import hint_text, usable_names
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.verdict import Verdict
from schnapp_table.virtual.advice import Advice, Adviser, Offers
from schnapp_table.virtual.enrolling import Enroller
from schnapp_table.virtual.self_test import SelfTester

AFTER_VERDICT = 1.0  # a click this soon was meant for the button that was there before
REMINDER = 4.0  # for how long "not your turn" stands
STALLED = 20.0  # seconds without progress, and with nothing for a person to do
TRIES = 3  # clicks without progress


class Guide:
    """While hands are at work the advice stands still, or it would follow their every motion."""

    def __init__(self, party: Party) -> None:
        self._party, self._now = party, party.table.world.clock.now
        self.enroller, self._tester = Enroller(party), SelfTester(party)
        self._adviser = Adviser(party, self.enroller, self._tester)
        self.advice = self._adviser.say("starting")
        self._addressed: int | None = None
        self._current = False  # the advice is not left over from before a swap
        self._clicked: str | None = None  # waits until a computer player has finished
        self._obeying = False
        self._ready_at = self._remind_until = self._progress_at = 0.0
        self._version = self._tries = 0
        self._reminder, self._reminded_at_turn = "", party.view.game.turn
        self._verdict: Verdict | None = None
        party.onlooker.listeners.append(self._hear)
        every(party.table.world.clock, 20, self._tick)

    @property
    def ready(self) -> bool:
        """An offer can be clicked."""
        is_free = not self._clicked and not self._obeying
        return self._current and is_free and self._now() >= self._ready_at

    def near(self) -> int | None:
        """The person who was last spoken to, whose hand a narrow screen shows at full size."""
        people = self._party.seating.people
        return self._addressed if self._addressed in people else min(people, default=None)

    @property
    def last_verdict(self) -> Verdict | None:
        """Of this game. The table's state is ahead of its events by a moment."""
        game = self._party.view.game
        return None if game.stage is Stage.LOBBY else game.verdict or self._verdict

    def warning(self) -> str:
        party, view = self._party, self._party.view
        is_their_turn = view.game.turn != self._reminded_at_turn and (
            view.game.turn in party.seating.people
        )
        if self._now() < self._remind_until and not is_their_turn:
            return str(texts(view.language, "virtual")["refusals"][self._reminder])
        # The table cannot know that the cards which it asks for have been shuffled in.
        warning = next(iter(view.troubles), None) if self.advice.key == "shuffled" else view.warning
        if not warning or not party.onlooker.awake:
            return ""
        return hint_text(warning, view.dialect, usable_names(view.names))

    def refuse(self, why: str) -> None:
        """`why` is a key in languages/."""
        self._reminder, self._remind_until = why, self._now() + REMINDER
        self._reminded_at_turn = self._party.view.game.turn

    def extras(self) -> Offers:
        """What can be done at any time, whatever the advice is."""
        party, routines = self._party, self._party.routines
        if party.view.overlay or not party.onlooker.awake:
            return {}
        offers = {"open_menu": routines.press(party.anyone, LONG_HOLD)}
        if party.view.game.stage not in (Stage.LOBBY, Stage.WON):
            offers["end_game"] = routines.send(c.NewGame())
        if party.view.game.stage is Stage.LOBBY:
            others = (game for game in GAMES if game != party.view.options.game)
            offers |= {f"play_{game}": routines.send(c.SetOption("game", game)) for game in others}
        if not party.layout.gathered and not party.situation.in_play:
            offers["gather"] = routines.gather()
        return {key: offers[key] for key in offers if key not in self.advice.offers}

    def click(self, offer: str) -> None:
        """Ending the game was confirmed, so it is never a stray click."""
        if offer == "end_game" or (not self._obeying and self._now() >= self._ready_at):
            self._clicked = offer

    def _hear(self, event: e.Event) -> None:
        match event:
            case e.RoundEnded(verdict):
                self._verdict = verdict
                self._clicked, self._ready_at = None, self._now() + AFTER_VERDICT
            case e.Started() | e.TakenBack(Undone.VERDICT) | e.Obeyed(c.ScoreAgain()):
                self._verdict = None

    def _tick(self) -> None:
        party = self._party
        self.enroller.tick()
        self._tester.tick()
        runs_on = self.enroller.lays_all or self._tester.running  # and can be stopped meanwhile
        if party.busy and not runs_on:
            return
        advice = self._unless_stalled(self._adviser.advice())
        self.advice, self._current = advice or self.advice, advice is not None
        self._addressed = self.advice.seat or self._addressed
        offer, self._clicked, self._obeying = self._clicked, None, False
        if offer and (routine := {**self.extras(), **(advice.offers if advice else {})}.get(offer)):
            if offer == "open_menu":
                self.advice = self._adviser.say("opening_menu")
            else:
                party.paused = party.paused and party.view.overlay is not None
            self._obeying, self._tries = True, self._tries + 1
            party.interrupt()
            party.begin(routine)

    def _unless_stalled(self, advice: Advice | None) -> Advice | None:
        """Whatever has gone wrong between the table and the cards, a new deal gets out of it."""
        party, view, now = self._party, self._party.view, self._now()
        in_round = view.showing(*IN_ROUND, Stage.GATHER) and party.onlooker.awake
        if view.version != self._version or not in_round:
            self._version, self._tries, self._progress_at = view.version, 0, now
        if advice and advice.offers and advice.key != "watching":
            self._progress_at = now
        if now - self._progress_at < STALLED and self._tries < TRIES:
            return advice
        offers = dict(self._adviser.mend_all())
        if view.game.stage is Stage.PLAY and party.situation.in_play:
            offers["score_now"] = party.routines.send(c.ScoreNow())
        return self._adviser.say("stalled", offers | {"deal_again": party.routines.gather()})
