"""What all steps of a game have in common: they are checked, and most can be undone."""

from dataclasses import replace
from typing import Any

from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase

IN_ROUND = (Phase.DEAL, Phase.PLAY)
BETWEEN_ROUNDS = (Phase.GATHER, Phase.DEAL)


class IllegalStep(ValueError):
    """The rules forbid this step now. The message never names a card."""


def need(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalStep(otherwise)


def step(game: Game, entry: log.Entry, **changes: Any) -> Game:
    """A change that can be undone. After it, the last round stands as it is."""
    changes.setdefault("last_round", None)
    return replace(game, last=entry, before=game, **changes)


def step_back(game: Game) -> Game:
    if (before := game.before) is None:
        raise IllegalStep("nothing to undo")
    people = game.people  # names are no steps, so those that were typed since then stay
    match game.last:
        case log.MoveSeat(seat, to):
            people = people.with_swap(seat, to).with_return(to, before.people)
        case log.Join(seat) if not before.people.at(seat).name:
            people = people.with_return(seat, before.people)
    return replace(before, announced=True, people=people)


def end_round(game: Game, entry: log.Entry, **changes: Any) -> Game:
    """Keeps only what outlasts a round. The pile does: it may still lie on the table."""
    kept = Game(Phase.GATHER, game.rules, game.stakes, game.out, game.pot, game.round, game.dealer)
    kept = replace(
        kept,
        people=game.people,
        borrowed=game.borrowed,
        went_out=game.went_out,
        sitting_out=game.sitting_out,
        pile=game.pile,
        last=entry,
        before=game,
    )
    after = replace(kept, **changes)
    if len(after.still_in) == 1:
        after = replace(after, won_among={**after.people.seating, **(game.played_by or {})})
        return replace(after, phase=Phase.WON, announced=False, sitting_out=frozenset())
    if len(after.players) < 2:
        after = replace(after, sitting_out=frozenset())
    if after.dealer not in after.players or after.round > game.round:
        return replace(after, dealer=after.left_of(after.dealer))
    return after
