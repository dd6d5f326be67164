"""The people at the table: what they know, and how they use the buttons and answer the table."""

from functools import partial

from schnapp_table.datatypes.commands import DealAgain, ScoreAgain, ScoreNow, Undo
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import MenuScreen, PlainScreen
from schnapp_table.sim.actions import Button
from tests.soak.faults import Faults
from tests.soak.felt import Felt
from tests.soak.habits import Habits
from tests.soak.judge import DEAD_END, Failure, Judge

PRESS, HOLD, LONG_HOLD = 0.12, 0.9, 3.3
_APART = 0.7  # a press that follows another sooner is taken for the same one
_IN_THE_MENU = {
    Undo: Item.UNDO,
    ScoreNow: Item.SCORE_NOW,
    ScoreAgain: Item.SCORE_AGAIN,
    DealAgain: Item.DEAL_AGAIN,
}


def pad(seat):
    return f"seat{seat}"


class Family:
    def __init__(self, rig, names, seed, often=False):
        self.config, self.stack_limit = rig.config, rig.world.stack_limit
        self.habits = Habits(names, seed, lambda comment: self.felt.note(comment), often)
        self.judge = Judge(self.habits)
        self.felt = Felt(rig, self.judge)
        self.faults = Faults(self.felt, self.habits, rig.config)
        self.round = None
        self.has_hold = "no-hold" not in names
        self._released = {}  # when each button last came up
        self._menu_opener = None

    @property
    def in_step(self):
        """The table is well, and its LED is where the turn really is."""
        game, truth = self.felt.game, self.round
        agrees = (game.turn, game.knocker) == (truth.turn, truth.knocker)
        return agrees and game.sees_swaps and self.faults.calm and not self.felt.state.overlay

    def pause(self, shortest, longest):
        self.felt.wait(self.habits.dice("pace").uniform(shortest, longest))

    def lay_open(self, card, slot):
        """Face up in the centre, where everyone sees it."""
        self.judge.public.add(card)
        self.felt.put(card, CENTRE[slot])

    def note_strays(self):
        truth = self.round
        hands = truth.hands
        if {*truth.first_pile} == {*hands[truth.dealer]}:  # the dealer has exchanged the packets
            hands = hands | {truth.dealer: truth.pile}
        is_dealing = not truth.has_changed and not self.faults.blind
        if is_dealing and truth.dealt.may_pass_for(hands, truth.first_pile, not self.faults.struck):
            self.habits.show("strays-for-a-hand")

    def asked(self, *asks):
        hint = self.felt.state.hint
        return hint if hint and hint.ask in asks else None

    def heeds(self):
        """Whether they do what the table has just asked. They may take their time."""
        if self.habits.now("ignores-hints"):
            return False
        self.react()
        return True

    def react(self):
        dice = self.habits.now("answers-late")
        self.felt.wait(dice.uniform(3, 9) if dice else 0.7)

    def start_press(self, seat, seconds, button=Button):
        """The button goes down, and comes up by itself while people do other things."""
        felt = self.felt
        if seat in self.faults.broken:
            return
        self.judge.counts["presses"] += 1
        self._released[seat] = felt.now + seconds
        felt.do(button(seat, True))
        if dice := self.habits.now("worn-contact"):
            opens = dice.uniform(0.03, seconds - 0.05)
            felt.later(opens, partial(felt.do, button(seat, False)))
            felt.later(opens + dice.uniform(0.004, 0.018), partial(felt.do, button(seat, True)))
        felt.later(seconds, partial(felt.do, button(seat, False)))

    def press(self, seat, seconds=PRESS, button=Button):
        """They see if the table sleeps or has their menu open, and deal with that first."""
        if self.felt.state.overlay is PlainScreen.ASLEEP:
            self._work_button(seat, PRESS)
        if self._menu_opener == seat:
            self.close_menu()
        self._work_button(seat, seconds, button)

    def close_menu(self):
        if self._menu_opener and isinstance(self.felt.state.overlay, MenuScreen):
            self.felt.note(f"seat {self._menu_opener} closes the menu")
            self._work_button(self._menu_opener, LONG_HOLD)

    def press_outside_play(self, seat):
        self.press(seat, 0.6 if self.habits.now("firm-presses") else PRESS)

    def buttons_in_use(self):
        return {seat for seat, time in self._released.items() if time + _APART > self.felt.now}

    def anyone(self):
        """A player whose button works, or else a free seat: the hub may serve every player."""
        self.felt.wait_for(lambda: any(map(self.faults.button_works, self.round.seats)), 20)
        seats = [seat for seat in self.round.seats if self.faults.button_works(seat)]
        return self.habits.dice("pace").choice(seats or [1])

    def command(self, command):
        self.faults.wait_for_power()
        self.judge.counts["commands"] += 1
        item = _IN_THE_MENU.get(type(command))
        if item and self.faults.calm and self.habits.now("by-menu"):
            seat = self.anyone()
            if not self._choose_in_menu(seat, item):  # a move has closed it, so they try again
                self._choose_in_menu(seat, item)
        else:
            self.felt.command(command)
        self.felt.wait(0.6)

    def _work_button(self, seat, seconds, button=Button):
        self.felt.wait(max(0, self._released.get(seat, 0) + _APART - self.felt.now))
        self.start_press(seat, seconds, button)
        self.felt.wait(seconds + 0.3)
        if not isinstance(self.felt.state.overlay, MenuScreen):
            self._menu_opener = None
        elif seconds >= LONG_HOLD:
            self._menu_opener = seat

    def _choose_in_menu(self, seat, item):
        """Returns whether the menu stayed open until the item was chosen."""
        self.press(seat, LONG_HOLD)
        for wanted in (item, Item.YES):
            for presses in range(30):
                menu = self.felt.state.overlay
                if not isinstance(menu, MenuScreen):
                    is_done = item is not Item.DEAL_AGAIN or bool(self.round.result)
                    return wanted is not item and not presses and is_done  # it asked for no "yes"
                if item is Item.DEAL_AGAIN and self.round.result == "verdict":  # it came meanwhile
                    self.close_menu()
                    return True
                if menu.lines[menu.selected].item is wanted:
                    self._work_button(seat, HOLD)
                    break
                self._work_button(seat, PRESS)
            else:
                raise Failure(DEAD_END, f"the menu does not offer {wanted}")
        return True
