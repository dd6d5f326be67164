"""A hand that is proved is the true hand, in every round of the small model."""

import pytest

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.watch import Watch
from schnapp_table.rules.game import Game
from tests.proof import model

TIMES, GAME = Times(), Game()
CONDITIONS = {
    "three cards at every seat": ("_is_whole_deal", True),
    "watched throughout": ("lose_sight", None),
    "one seat to a step": ("_is_one_mover", True),
    "only its own cards on a pad": ("_is_own", True),
    "the pile is all there": ("_is_at_rest", True),
}


def proved(seats, readings):
    proof = Proof(TIMES, since=0)
    proof.seat(seats, dealer=seats[-1])
    for reading in readings:
        proof.take(reading)
    ending = Ending(proof, TIMES, GAME.card_game)
    ending.look(GAME, reading.at)
    return ending.hands


def cases(seats, moves):
    for moments in model.rounds(seats, moves):
        at_rest = [time for time, moment in enumerate(moments) if moment.lasts == model.CALM]
        for mishap in model.mishaps(moments):
            if not model.touches_a_limit(moments, mishap):
                yield from ((moments, mishap, shows_at) for shows_at in (None, *at_rest))


def wrong_proofs(seats, moves):
    for moments, mishap, shows_at in cases(seats, moves):
        hands = proved(seats, model.readings(moments, mishap, shows_at))
        if any(hand != set(moments[-1].hands[seat]) for seat, hand in hands.items()):
            yield moments, mishap, shows_at, hands


@pytest.mark.parametrize(("seats", "moves"), [((1, 2), 2), ((1, 2, 3), 1)])
def test_a_proved_hand_is_the_true_hand(seats, moves):
    assert next(wrong_proofs(seats, moves), None) is None


@pytest.mark.parametrize("condition", CONDITIONS)
def test_without_any_one_condition_a_wrong_hand_is_proved(monkeypatch, condition):
    method, answer = CONDITIONS[condition]
    monkeypatch.setattr(Watch, method, lambda *arguments: answer)
    assert next(wrong_proofs((1, 2), 2), None)


def test_every_round_without_a_slip_is_proved_by_watching():
    seats = (1, 2, 3)
    for moments in model.rounds(seats, 3):
        if len(moments[-1].centre) == 3 and all(m.lasts != model.QUICK for m in moments):
            hands = proved(seats, model.readings(moments, model.Mishap(), None))
            assert hands == {seat: set(hand) for seat, hand in moments[-1].hands.items()}
