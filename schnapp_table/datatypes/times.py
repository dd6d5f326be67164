"""How long the table waits for things, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Times:
    rest: float = 0.1  # a reader does not report a card that it hears for less than this
    read: float = 0.5  # a card that rests this long on a pad is read
    passing: float = 0.7  # a card heard in the centre for less than this was only held near it
    pile_rest: float = 1.0  # play begins when the first pile has lain for this long
    dropout: float = 3.0  # a weak card may go unheard for this long
    debounce: float = 0.01
    contact_break: float = 0.02  # a worn button may open for this long in mid-press
    hold: float = 0.5  # a button released later than this was held, not pressed
    long_hold: float = 3.0  # opens and closes the menu
    double_press: float = 0.6  # a second press this soon is the same knock
    stuck: float = 10.0  # a button down for this long is stuck
    early_press: float = 0.3  # the next player may press this long before a swap is seen
    kept_press: float = 10.0  # and the press then waits this long for the swap to be whole
    after_swap: float = 2.0  # a press this soon after one's own swap is only a habit
    question: float = 5.0  # for the second press, when the table has asked for one
    patience: float = 3.0  # silence before a hint
    thinking: float = 10.0  # a player may hold a centre card for this long without a hint
    gathered: float = 10.0  # a pile that is gone for this long has been gathered
    schnapp_wait: float = 3.0  # after a swap that may be the first of three, before any verdict
    last_lap_wait: float = 8.0  # the same if it ends the last lap and nobody presses
    page: float = 4.0  # each page of a verdict
    menu: float = 20.0  # a menu left alone closes
    sleep: float = 600.0  # a table left alone sleeps
