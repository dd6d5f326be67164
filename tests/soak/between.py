"""The lobby, and what people settle between two rounds."""

from schnapp_table.datatypes.commands import (
    Join,
    Leave,
    MoveSeat,
    NewGame,
    Rename,
    SayWhoPays,
    ScoreAgain,
    SetStakes,
    SitOut,
    Start,
)
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.state import Stage
from tests.soak.books import Books
from tests.soak.ending import Ending
from tests.soak.family import HOLD
from tests.soak.judge import DEAD_END, WRONG_VERDICT, Failure


def start_game(family, seats):
    dealer, rules = family.habits.dice("dealer").choice(seats), family.config.rules
    family.felt.note(f"a game of seats {seats} starts, and seat {dealer} deals")
    presses = family.judge.counts["presses"]
    if family.felt.game.stage is Stage.WON:
        family.command(NewGame())
    joined = {player.seat for player in family.felt.game.players}
    for seat in sorted(joined - {*seats}):
        family.press(seat)
    for seat in sorted({*seats} - joined):
        family.press_outside_play(seat)
    if family.habits.now("starts-by-phone"):
        family.command(Start(dealer))
    else:
        family.press(dealer, HOLD)
    family.judge.counts["presses"] = presses  # they belong to no round
    stakes = dict.fromkeys(seats, rules.stakes - rules.ante)
    family.judge.books = Books(stakes, rules.ante * len(seats), dealer)
    family.felt.wait(0.5)
    check_books(family)


def dispute_verdict(family, books_before):
    truth, judge = family.round, family.judge
    if len(judge.books.still_in) < 2 or truth.agreed is not None or not family.faults.calm:
        return
    if truth.outcome()[0] != "dealer-schoepfung" and family.habits.now("score-again"):
        command = ScoreAgain()
    elif dice := family.habits.now("say-who-pays"):
        truth.agreed = sorted(dice.sample(truth.seats, dice.randint(1, len(truth.seats) - 1)))
        command = SayWhoPays(tuple(truth.agreed))
    else:
        return
    judge.books, truth.result, truth.may_be_void = books_before, None, False
    family.command(command)
    if not Ending(family).answer(patience=5):
        raise Failure(DEAD_END, f"no verdict and no request after {command}")


def change_company(family):
    """Returns the seats that play the next round."""
    books, habits = family.judge.books, family.habits
    free = [seat.number for seat in family.config.seats if seat.number not in books.stakes]
    free = [seat for seat in free if seat not in {p.seat for p in family.felt.game.players}]
    seat = habits.dice("company").choice(books.still_in)
    resting = None
    if habits.now("renames"):
        family.command(Rename(seat, f"Player {seat}"))
    if dice := habits.now("correct-stakes"):
        stakes = dice.randint(0, min(3, books.stakes[seat] + books.pot))
        family.command(SetStakes(seat, stakes))
        books.pot -= stakes - books.stakes[seat]
        books.stakes[seat] = stakes
    check_books(family)
    if free and (dice := habits.now("late-comer")):
        _join(family, dice.choice(free), by_button=dice.random() < 0.7)
    elif free and (dice := habits.now("moves-seat")):
        family.command(MoveSeat(seat, to := dice.choice(free)))
        books.stakes[to] = books.stakes.pop(seat)
    elif len(books.still_in) > 2 and habits.now("leaves"):
        family.command(Leave(seat))
        books.pot += books.stakes.pop(seat)
    elif len(books.still_in) > 2 and habits.now("sits-out"):
        family.command(SitOut(resting := seat))
    else:
        return books.still_in
    books.dealer = family.felt.game.dealer  # the rules leave open who deals after such a change
    check_books(family)
    playing = [seat for seat in books.still_in if seat != resting]
    if books.dealer not in playing:
        raise Failure(DEAD_END, f"seat {books.dealer} is to deal, and does not play")
    return playing


def check_books(family):
    books, game = family.judge.books, family.felt.game
    shown = {p.seat: p.stakes for p in game.players if not p.out}, game.pot, game.dealer
    right = {seat: books.stakes[seat] for seat in books.still_in}, books.pot, books.dealer
    if shown != right:
        raise Failure(WRONG_VERDICT, f"stakes, pot and dealer should be {right}, not {shown}")


def _join(family, seat, by_button):
    books = family.judge.books
    if by_button and family.faults.calm:
        family.press(seat)
        if not family.asked(Ask.JOIN_LATE):
            raise Failure(DEAD_END, f"seat {seat} is not asked whether it is to join")
        family.press(seat)
    else:
        family.command(Join(seat))
    books.stakes[seat] = min(books.stakes[other] for other in books.still_in)
