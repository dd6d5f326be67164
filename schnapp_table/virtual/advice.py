"""What a newcomer should do next, and the buttons that do it in one click."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.state import (
    IN_ROUND,
    EnrolScreen,
    MenuScreen,
    NoticeScreen,
    PairingScreen,
    PlainScreen,
    Stage,
)
from schnapp_table.languages import of_game, texts
from schnapp_table.players.computers import LAST_SECONDS
from schnapp_table.players.onlooker import in_self_test
from schnapp_table.players.party import Party
from schnapp_table.players.routines import LONG_HOLD, Routine
from schnapp_table.players.seating import Sitter
from schnapp_table.players.situation import Step
from schnapp_table.present.explain import hand_text
from schnapp_table.present.texts import line_text, seat_label, title_text, usable_names
from schnapp_table.sim.actions import Action, Fault, Power
from schnapp_table.virtual.enrolling import Enroller
from schnapp_table.virtual.self_test import SelfTester

WAKING = 2.0  # by then, the table has found a part again

Offers = Mapping[str, Routine]  # by key in languages/; a routine does nothing until it is begun


class Advice(NamedTuple):
    key: str  # in languages/
    title: str
    text: str
    offers: Offers
    seat: int | None = None  # the person who is meant


class Adviser:
    def __init__(self, party: Party, enroller: Enroller, tester: SelfTester) -> None:
        self._party, self._routines = party, party.routines
        self._enroller, self._tester = enroller, tester

    def advice(self) -> Advice | None:
        """None while the table is catching up with the cards."""
        party = self._party
        if not party.table.world.powered:
            return self.say("no_power", {"switch_on": self._plug_in([Power(on=True)])})
        if not party.onlooker.awake:
            return self.say("starting")
        if party.view.overlay:
            return self._beside_the_game()
        if party.situation.spent and party.view.game.stage in IN_ROUND and party.layout.gathered:
            return self.say("shuffled", {"deal_again": self._routines.gather()})
        if party.paused:
            return self.say("taken_back", {"play_on": iter(())})
        return self._in_the_game()

    def say(self, key: str, offers: Offers | None = None, **fields: object) -> Advice:
        view = self._party.view
        entry = of_game(texts(view.language, "virtual")["advice"], view.game.rules.game)[key]
        title, text = (part.format(**fields) for part in entry)
        return Advice(key, title, text, offers or {})

    def _name(self, seat: int | None) -> str:
        view = self._party.view
        return seat_label(view.language, seat, usable_names(view.names)) if seat else ""

    def _tell(self, seat: int, key: str, offers: Offers) -> Advice:
        """With several people at one screen, says who is meant."""
        party = self._party
        cards = frozenset(party.layout.held(seat))
        kinds = texts(party.view.language, "virtual")["kinds"]
        holding = hand_text(card_game := party.view.game.card_game, cards, party.view.language)
        holding = holding and kinds.get(card_game.kind(cards), holding)
        advice = self.say(key, offers, holding=holding, knocker=self._name(party.view.game.knocker))
        prefix = f"{self._name(seat)}: " if len(party.seating.people) > 1 else ""
        return advice._replace(title=prefix + advice.title, seat=seat)

    def _beside_the_game(self) -> Advice | None:
        view, routines = self._party.view, self._routines
        stop = {"stop": routines.send(c.StopMode())}
        if in_self_test(view):
            run = {} if self._tester.running else {"run_test": self._tester.run()}
            notice = view.overlay if isinstance(view.overlay, NoticeScreen) else None
            prompt = f"{notice.title}: {notice.text}" if notice else ""
            return self.say("self_test", run | {"stop": self._tester.stop()}, prompt=prompt)
        match view.overlay:
            case MenuScreen(_, lines, selected, int(seat)) as menu:
                offers = {
                    "next": routines.press(seat),
                    "choose": routines.hold(seat),
                    "close": routines.press(seat, LONG_HOLD),
                }
                language, names = view.dialect, usable_names(view.names)
                marked = line_text(lines[selected], language, names)
                return self.say(
                    "menu", offers, title=title_text(menu, language, names), marked=marked
                )
            case EnrolScreen(card, None):
                lay = {"new_sticker": self._enroller.lay(new_sticker=True)}
                return self.say("replacing", lay | stop, card=card.title(view.dialect))
            case EnrolScreen(card):
                lay = {"lay_card": self._enroller.lay(), "lay_all": self._enroller.lay_all()}
                lay = {} if self._enroller.lays_all else lay
                return self.say("enrolling", lay | stop, card=card.title(view.dialect))
            case PairingScreen():
                return self.say("pairing", {"close": routines.press(self._party.anyone, LONG_HOLD)})
            case PlainScreen.ASLEEP:
                return self.say("asleep", {"wake": routines.press(self._party.anyone)})
        return None

    def _in_the_game(self) -> Advice | None:
        party, routines, game = self._party, self._routines, self._party.view.game
        (step, seat), people = party.situation.due(), party.seating.people
        if game.stage is Stage.LOBBY:
            return self._lobby()
        if step is Step.NEW_GAME:
            key = "you_win" if people == [game.winner] else "winner"
            offers = {"new_game": routines.send(c.NewGame())}
            return self.say(key, offers, seat=self._name(game.winner), pot=game.pot)
        if step is Step.GATHER and people:
            if seat in people:
                return self._outcome(self._tell(seat, "deal", {"deal": routines.deal()}))
            gather = self.say("gather", {"gather": routines.gather()}, seat=self._name(seat))
            return self._outcome(gather)
        if not set(people) & set(game.playing):
            return self.say("watching", {"end_game": routines.send(c.NewGame())})
        if seat in people and (advice := self._for_person(step, seat)):
            return advice
        invited = [person for person in people if person in party.situation.invited]
        if invited and step in (Step.MOVE, Step.SHOW) and not party.situation.guest:
            return self._for_person(Step.SHOW, invited[0])  # while the others play on, or show
        return self._for_everyone(step, seat)

    def _lobby(self) -> Advice:
        party, sitters = self._party, self._party.seating.sitters
        people = party.seating.people
        seated = [seat for seat, sitter in sitters.items() if sitter is not Sitter.EMPTY]
        if len(seated) < 2:
            return self.say("too_few", {"fill_seat": self._fill(min(set(sitters) - set(seated)))})
        if not people:
            return self.say("nobody")
        start = self._routines.start_game(seated, dealer=people[0])
        if set(people) <= set(party.view.game.still_in):
            return self.say("ready", {"start": start})
        return self.say("welcome", {"join": start})

    def _outcome(self, then: Advice) -> Advice:
        """While the hands are on show, a lone person first hears how they have fared."""
        verdict, people = self._party.view.game.verdict, self._party.seating.people
        if not verdict or len(people) != 1 or (seat := people[0]) not in verdict.hands:
            return then
        fate = "out" if seat in verdict.out else "pays" if verdict.stakes[seat] else "swims"
        told = self.say(fate if seat in verdict.losers else "safe")
        return then._replace(title=told.title, text=f"{told.text} {then.title}.")

    def _for_person(self, step: Step, seat: int) -> Advice | None:
        routines = self._routines
        match step:
            case Step.DEAL:
                offers = {"deal": routines.deal()}
            case Step.CHOOSE_PACKET:
                offers = {
                    "keep": routines.choose_packet(seat, keep=True),
                    "take_other": routines.choose_packet(seat, keep=False),
                }
            case Step.LAY_PILE:
                offers = {"lay_pile": routines.complete_pile(seat)}
            case Step.MOVE:
                return self._turn(seat)
            case Step.END_SWAP:
                rest = routines.swap_the_rest(seat)
                offers = {"swap_rest": rest, "end_swap": routines.end_swap(seat)}
            case Step.THIRD_CARD:
                rest = routines.swap_the_rest(seat)
                offers = {"swap_rest": rest, "put_back": routines.put_back()}
            case Step.CALL:
                offers = {"show_hands": routines.call(seat)}
            case Step.SHOW:
                is_guest = self._party.view.game.on_any_reader or self._party.situation.guest
                key = "show_anywhere" if is_guest else "show"
                return self._tell(seat, key, {"show": routines.show(seat)})
            case Step.CLAIM:
                offers = {"claim": routines.confirm(seat)}
            case Step.END_LAP if not 0 < (self._party.view.game.countdown or 0) <= LAST_SECONDS:
                offers = {"show_hands": routines.confirm(seat)}
            case _:
                return None
        return self._tell(seat, step, offers)

    def _turn(self, seat: int) -> Advice:
        party, routines = self._party, self._routines
        cards, pile = frozenset(party.layout.held(seat)), party.layout.centre
        offers = {"swap_three": routines.swap(seat, cards, pile)}
        if seat in party.situation.cut_off:
            return self._tell(seat, "cut_off", {**offers, **self.mend_all()})
        offers["push"] = routines.push(seat)
        if party.view.game.knocker:
            return self._tell(seat, "last_turn", offers)
        if not party.view.game.may_knock:
            return self._tell(seat, "first_turn", offers)
        return self._tell(seat, "turn", offers | {"knock": routines.press(seat)})

    def _for_everyone(self, step: Step, seat: int) -> Advice | None:
        party, routines, game = self._party, self._routines, self._party.view.game
        match step:
            case Step.DEAL | Step.CHOOSE_PACKET | Step.LAY_PILE:
                return self.say("dealing", seat=self._name(seat))
            case Step.DEAL_AGAIN:
                return self.say("deal_again", {"deal_again": routines.gather()})
            case Step.MOVE:
                key = "waiting_last" if game.knocker else "waiting"
                return self.say(key, seat=self._name(seat), knocker=self._name(game.knocker))
            case Step.PUT_BACK | Step.THIRD_CARD:
                return self.say("muddle", {"put_back": routines.put_back()})
            case Step.NEW_PILE:
                by_hand = seat in party.seating.people
                return self.say("new_pile", {"new_pile": routines.new_pile()} if by_hand else {})
            case Step.END_LAP:
                return self.say("end_lap")
            case Step.SHOW | Step.CLAIM:
                return self.say("showing", seat=self._name(seat))
        return None

    def mend_all(self) -> Offers:
        mends = [Fault(part, failed=False) for part in sorted(self._party.table.world.failed)]
        return {"plug_in": self._plug_in(mends)} if mends else {}

    def _plug_in(self, actions: Iterable[Action]) -> Routine:
        for action in actions:
            self._party.act(action)
        yield from self._routines.until(lambda: self._party.onlooker.awake)
        yield WAKING if self._party.view.troubles else 0.0

    def _fill(self, seat: int) -> Routine:
        self._party.seating.wishes[seat] = Sitter.COMPUTER
        yield 0.0
