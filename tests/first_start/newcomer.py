"""Somebody who has wired a table, has edited no config, and goes by what the table shows."""

from dataclasses import replace

from schnapp_table.config.load import load_config
from schnapp_table.config.model import Display
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.present.oled.pictures import draw
from tests.scenarios.kitchen import Kitchen

DEFAULTS = load_config(None)
STARTER = replace(DEFAULTS, readers=DEFAULTS.readers[:1])
FULL_SH1106 = replace(DEFAULTS, display=Display("sh1106"))
WIRINGS = {"one reader": STARTER, "full, with an SH1106": FULL_SH1106}
STICKERS = "feuer-made feuer-maus feuer-fee"
# A flush beats a pair, so seat 1 pays.
HANDS = {1: "feuer-made feuer-maus luft-wiesel", 2: "wasser-fee wasser-gnom wasser-made"}
PILE = "luft-fuchs wasser-element erde-pulp"


def first_start(wiring):
    """For `Kitchen`. The real drivers run, since they are what finds the parts."""
    return {"config": DEFAULTS, "wiring": wiring, "fast": False, "enrolled": False, "guided": True}


class Newcomer(Kitchen):
    @property
    def title(self):
        return self.table.state.guidance.title

    @property
    def text(self):
        return self.table.state.guidance.text

    def restart(self):
        self.power(False)
        self.power(True)

    def pass_the_panel(self, seats=(1, 2)):
        while not is_picture_right(self):
            self.press(1)
        self.hold(1)
        self.hold(1)
        for seat in (1, 2, 3, 4):
            assert self.table.leds == {seat}
            self.press(seat) if seat in seats else self.hold(1)


def is_picture_right(table):
    return table.table.picture().tobytes() == draw(table.table.state).tobytes()


def enrol(table):
    while isinstance(table.screen, EnrolScreen):
        card = str(table.screen.card)
        table.put(card, "centre1", then=0.3)
        table.lift(card, then=0.2)


def play_a_round(table, wiring):
    """Seat 2 deals, and seat 1 knocks at once."""
    if wiring is STARTER:
        table.press(1)
        for seat, hand in HANDS.items():
            table.claim(seat, hand)
        return
    for seat, hand in HANDS.items():
        table.show(seat, hand, 0.7)
    table.lay(PILE)
    table.wait(2)
    table.press(1)
    table.hold(2)
    table.show_when_called(HANDS)
