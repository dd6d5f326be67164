"""What a newcomer should do next, and the buttons that do it in one click."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from schnapp_table.display.explain import explain_verdict
from schnapp_table.display.texts import hint_text, line_text, title_text
from schnapp_table.referee.view import (
    Ask,
    DealScreen,
    EnrolScreen,
    GatherScreen,
    Item,
    Line,
    LobbyScreen,
    MenuScreen,
    PlainScreen,
    PlayScreen,
    WinnerScreen,
)
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.sim.players.chores import HOLD, LONG_HOLD, Chore, playing
from schnapp_table.sim.players.computers import Sitter, ends_round
from schnapp_table.sim.players.layout import PACKET
from schnapp_table.sim.players.party import Party

Offers = Mapping[str, Chore]  # by label; a chore does nothing until it is begun

RULES = (
    "Each round, the worst hand pays a stake. With none left you swim, and the next loss is out.",
    "In your turn, swap one card or all three with the centre, push (pass), or knock. "
    "After a knock, everyone else has one more turn.",
    "From low to high: nothing, a pair (two of one suit), a flush (three of one suit), "
    "an army (three of one rank).",
    "Schnapp is two spirits (7 to 10) and the element (11) of one suit. "
    "It ends the round, and its holder is safe.",
    "A Schöpfung is three elements. It ends the round, and everyone else pays.",
    "Hands of one kind compare their highest, middle and lowest cards, for a point each.",
)
_KINDS = {
    Kind.NOTHING: "nothing yet",
    Kind.PAIR: "a pair, two of one suit",
    Kind.FLUSH: "a flush, three of one suit",
    Kind.ARMY: "an army, three of one rank",
    Kind.SCHNAPP: "Schnapp",
    Kind.SCHOEPFUNG: "a Schöpfung",
}


@dataclass(frozen=True)
class Advice:
    title: str
    text: str = ""
    offers: Offers = field(default_factory=dict)


class Guide:
    def __init__(self, party: Party) -> None:
        self._party, self._layout, self._chores = party, party.layout, party.chores

    def advice(self) -> Advice:
        party = self._party
        if not party.table.world.powered:
            return Advice("The plug is out", "Plug the table in again: the game is on its disk.")
        advice = self._about_screen()
        return replace(advice, offers={}) if party.busy else advice

    def warning(self) -> str:
        view = self._party.table.view
        return hint_text(view.hint, view.language) if view.hint else ""

    def extras(self) -> Offers:
        """What can be done from the table's menu at almost any time."""
        screen, seat = self._party.table.view.screen, self._anyone
        if not isinstance(screen, GatherScreen | DealScreen | PlayScreen) or self._party.busy:
            return {}
        return {
            "Open the menu": self._chores.press(seat, LONG_HOLD),
            "End this game": self._chores.work_menu(seat, Line(Item.NEW_GAME), Line(Item.YES)),
        }

    def accept(self, label: str) -> None:
        if chore := {**self.advice().offers, **self.extras()}.get(label):
            self._party.begin(chore)

    @property
    def _people(self) -> list[int]:
        return [seat for seat, sitter in self._party.sitters.items() if sitter is Sitter.PERSON]

    @property
    def _anyone(self) -> int:
        return min(self._people, default=1)

    def _to(self, seat: int, words: str) -> str:
        """With several people at one screen, says who is meant."""
        return f"Seat {seat}: {words}" if len(self._people) > 1 else words[0].upper() + words[1:]

    def _about_screen(self) -> Advice:
        view, chores, seat = self._party.table.view, self._chores, self._anyone
        match view.screen:
            case LobbyScreen() as screen:
                return self._lobby(screen)
            case GatherScreen() as screen:
                return self._gather(screen)
            case DealScreen() as screen:
                return self._deal(screen)
            case PlayScreen() as screen:
                return self._play(screen)
            case WinnerScreen(score, winner):
                who = "You win" if self._people == [winner] else f"Seat {winner} wins"
                offers = {"New game": chores.press(seat)}
                return Advice(f"{who} the pot of {score.pot}", "Any button starts anew.", offers)
            case MenuScreen(_, lines, selected) as menu:
                marked = line_text(lines[selected], view.language)
                text = f"“{marked}” is marked. A press moves on, and a hold chooses."
                offers = {"Next": chores.press(seat), "Choose": chores.press(seat, HOLD)}
                return Advice(title_text(menu, view.language), text, offers)
            case EnrolScreen():
                text = "This is how a real table learns its cards. This one knows them already."
                offers = {"Stop enrolling": chores.work_menu(seat, Line(Item.STOP_ENROLLING))}
                return Advice("Enrolling the deck", text, offers)
            case PlainScreen.TEST_PICTURE:
                text = "The OLED leads through it, part by part."
                return Advice("Self-test", text, {"Press": chores.press(seat)})
            case PlainScreen.BLANK:
                return Advice(
                    "The table is asleep", "A press wakes it.", {"Wake": chores.press(seat)}
                )
        return Advice("One moment")

    def _lobby(self, screen: LobbyScreen) -> Advice:
        if sum(sitter is not Sitter.EMPTY for sitter in self._party.sitters.values()) < 2:
            return Advice("A game needs two players", "Fill another seat under “Seats”.")
        if not self._people:
            return Advice("The computer players are joining")
        text = (
            "Collect three cards of one suit, or better, of one rank. The worst hand pays a stake, "
            "and the last player in wins the pot. Press your round button to join, "
            "then hold it for a second to start."
        )
        return Advice("Welcome to Schnapp", text, {"Join and start": self._start(screen)})

    def _start(self, screen: LobbyScreen) -> Chore:
        dealer = self._anyone
        for seat, sitter in list(self._party.sitters.items()):
            if sitter is not Sitter.EMPTY and seat not in screen.joined:
                yield from self._chores.press(seat)
        yield from self._chores.press(dealer, HOLD)

    def _gather(self, screen: GatherScreen) -> Advice:
        dealer, verdict = screen.score.dealer, screen.verdict
        headline = verdict and explain_verdict(verdict, self._party.table.view.language).headline
        if dealer in self._people:
            title = self._to(dealer, "your deal")
            text = "The dealer gathers the cards, presses the button, and deals three to each pad."
            offers = {"Deal": self._gather_and_deal(dealer)}
            return Advice(f"{headline}. {title}" if headline else title, text, offers)
        if self._layout.gathered:
            return Advice(f"Seat {dealer} deals")
        text = f"Seat {dealer} deals next, once the cards are gathered."
        offers = {"Gather the cards": self._chores.gather()}
        return Advice(headline or "A new deal", text, offers)

    def _gather_and_deal(self, dealer: int) -> Chore:
        yield from self._chores.gather()
        yield from self._chores.press(dealer)
        yield from self._chores.deal()

    def _deal(self, screen: DealScreen) -> Advice:
        layout, chores, dealer = self._layout, self._chores, screen.score.dealer
        if screen.again and not layout.in_order(playing(screen.score)):
            return self._muddle()
        if not screen.again and dealer in self._people and (advice := self._dealer(screen)):
            return advice
        if not screen.again and (chores.undealt(screen) or not screen.turned_up):
            return Advice(f"Seat {dealer} deals", "Each pad reads the cards that land on it.")
        for seat, count in screen.counts:
            if seat in self._people and not count == 3 == len(layout.held(seat)):
                text = "Lay them on your pad one by one, so that the table can read them."
                offers = {"Show my cards": chores.show(seat, forget=count >= 3)}
                return Advice(self._to(seat, "show your cards"), text, offers)
        return Advice("The table is reading the cards")

    def _dealer(self, screen: DealScreen) -> Advice | None:
        layout, chores, seat = self._layout, self._chores, screen.score.dealer
        if chores.undealt(screen):
            text = "Three cards for each pad, and a second packet for the dealer."
            return Advice(self._to(seat, "your deal"), text, {"Deal": chores.deal()})
        if len(layout.places[PACKET]) == 3 == len(layout.held(seat)):
            text = (
                f"{self._holding(seat)} Keep these cards, or play the other packet unseen. "
                "The one that you leave is turned up in the centre."
            )
            offers = {
                "Keep these": chores.turn_up(seat, keep=True),
                "Take the other": chores.turn_up(seat, keep=False),
            }
            return Advice(self._to(seat, "choose your packet"), text, offers)
        if len(layout.centre) != 3:
            offers = {
                "Lay the pile": chores.lay_pile(sorted(layout.centre) + layout.places[PACKET])
            }
            return Advice("The centre needs three cards", "One goes in each slot.", offers)
        if not screen.turned_up:
            text = "The dealer's second press tells the table that the pile is face up."
            return Advice(self._to(seat, "press your button"), text, {"Press": chores.press(seat)})
        return None

    def _play(self, screen: PlayScreen) -> Advice:
        layout, chores, seats = self._layout, self._chores, playing(screen.score)
        hint = self._party.table.view.hint
        if hint and hint.ask is Ask.READER_AWAY and layout.centre != set(screen.pile):
            return Advice("The table cannot see the centre", "Mend it under “Mishaps”.")
        if not chores.as_left(screen):
            just_swapped = layout.centre != set(screen.pile) and layout.in_order(seats) and not hint
            return Advice("One moment") if just_swapped else self._muddle()
        callers = [seat for seat in self._people if seat in seats and ends_round(layout, seat)]
        if callers or screen.countdown:
            seat = min(callers, default=self._anyone)
            text = "The table waits a little, in case that swap was the first of three."
            title = self._holding(seat) if callers else "The last lap is over"
            return Advice(title.rstrip("."), text, {"Show the hands": chores.press(seat)})
        if screen.pile_due:
            text = "The pile goes under the stock, and three new cards are turned up."
            return Advice("Everyone has pushed", text, {"Lay a new pile": chores.new_pile()})
        if screen.turn in self._people:
            return self._turn(screen.turn, screen)
        knocked = f"Seat {screen.knocker} has knocked: this is the last lap."
        title = f"Seat {screen.turn} is thinking" if screen.turn else "One moment"
        return Advice(title, knocked if screen.knocker else "")

    def _turn(self, seat: int, screen: PlayScreen) -> Advice:
        chores, cards = self._chores, frozenset(self._layout.held(seat))
        text = f"{self._holding(seat)} To swap, tap one of your cards and then one in the centre. "
        offers = {
            "Swap all three": chores.swap(seat, cards, frozenset(screen.pile)),
            "Push": chores.press(seat, HOLD),
        }
        if screen.knocker:
            text = f"Seat {screen.knocker} has knocked. {text}Or push, and keep what you have."
            return Advice(self._to(seat, "your last turn"), text, offers)
        text += "To pass, hold your button: a push. To call the last lap, press it: a knock."
        return Advice(self._to(seat, "your turn"), text, offers | {"Knock": chores.press(seat)})

    def _muddle(self) -> Advice:
        if self._party.busy:  # a computer player is in the middle of a swap
            return Advice("One moment")
        text = "A swap is one card or all three, and leaves three in each hand and in the centre."
        position = self._chores.expected()
        offers = {"Put the cards back": self._chores.put_back(position)} if position else {}
        if self._party.table.view.hint and isinstance(self._party.table.view.screen, PlayScreen):
            offers["Read all hands again"] = self._chores.have_hands_read(self._anyone)
        return Advice("Some cards are out of place", text, offers)

    def _holding(self, seat: int) -> str:
        return f"You have {_KINDS[kind_of(frozenset(self._layout.held(seat)))]}."
