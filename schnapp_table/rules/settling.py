"""The end of a round: it is over, the losers pay, or it is scored again."""

from dataclasses import replace

from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Hands
from schnapp_table.rules.changes import IllegalStep, end_round, need, step
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.people import Seating
from schnapp_table.rules.verdict import Reason, Verdict


def judge(game: Game, hands: Hands, dealt_schoepfung: bool = False) -> Verdict:
    """Beside a hand that wins alone, the others may be missing."""
    card_game = game.card_game
    if dealt_schoepfung:
        return _verdict(game, hands, Reason.DEALER_SCHOEPFUNG, (game.dealer,))
    missing = {*game.players} - {*hands}
    need(not missing or any(map(card_game.wins_alone, hands.values())), "not all hands are known")
    losers = tuple(sorted(missing.union(card_game.losers(hands))))
    return _verdict(game, hands, Reason(card_game.ended_by(hands) or Reason.KNOCK), losers)


def agree(game: Game, hands: Hands, losers: tuple[int, ...]) -> Verdict:
    need(set(losers) <= set(game.players), "that seat does not play")
    return _verdict(game, hands, Reason.AGREED, tuple(sorted(set(losers))))


def to_be_scored(game: Game) -> Game:
    """The round that a verdict would be about."""
    played = game.last_round or game
    need(played.phase is Phase.PLAY, "no round to score")
    return replace(played, people=game.people)


def round_over(game: Game, entry: log.RoundOver) -> Game:
    need(game.phase is Phase.PLAY and not game.over, "the round is not being played")
    over = step(game, entry, over=True)
    return replace(over, before=game.before) if entry.by_last_move else over


def shown(game: Game, entry: log.Shown) -> Game:
    need(game.over and entry.seat in game.players, "no hand to show")
    return replace(game, shown={**game.shown, entry.seat: entry.cards})


def settle(game: Game, entry: log.Settle) -> Game:
    played, verdict = to_be_scored(game), entry.verdict
    need(verdict.round == played.round, "that is another round's verdict")
    # An undo takes back the end of the round too, or the verdict would follow again.
    before = game if verdict.reason is Reason.AGREED else game.before
    played = replace(played, played_by=verdict.people)
    sunk = {verdict.people[seat].number for seat in verdict.losers if seat in verdict.out}
    told = {"verdict": verdict, "last_round": played, "announced": False, "before": before}
    paid = {"stakes": verdict.stakes, "out": verdict.out, "pot": verdict.pot}
    paid["went_out"] = played.went_out | sunk
    return end_round(played, entry, round=played.round + 1, sitting_out=frozenset(), **paid, **told)


def reopen(game: Game, entry: log.Reopen) -> Game:
    if game.last_round is None:
        raise IllegalStep("no round to score again")
    return replace(to_be_scored(game), over=True, shown={}, last=entry, before=game)


def unscored(game: Game, entry: log.Unscored) -> Game:
    need(game.phase is Phase.PLAY, "no round is played")
    played = replace(game, last_round=None, played_by=_people_of(game))
    return end_round(game, entry, last_round=played)


def _people_of(game: Game) -> Seating:
    """Those whom a verdict on this round is about."""
    return game.people.as_now(game.played_by or {s: game.people.at(s) for s in game.stakes})


def _verdict(game: Game, hands: Hands, reason: Reason, losers: tuple[int, ...]) -> Verdict:
    sinking = tuple(seat for seat in losers if game.stakes[seat] == 0)
    if spared := sinking == game.still_in:
        losers = sinking = ()
    return Verdict(
        game.round,
        reason,
        game.dealer,
        {seat: hands.get(seat, frozenset()) for seat in game.players},
        game.first_pile if reason is Reason.DEALER_SCHOEPFUNG else game.face_up,
        losers,
        spared,
        {seat: max(0, left - (seat in losers)) for seat, left in game.stakes.items()},
        tuple(sorted(game.out + sinking)),
        game.pot + len(losers) - len(sinking),
        _has_swapped_three(game, hands),
        _people_of(game),
        game.rules,
    )


def _has_swapped_three(game: Game, hands: Hands) -> int | None:
    """The seat that has, if that was the last move."""
    took: set[Card] = set()
    for move in game.latest_moves():
        if not isinstance(move, log.Swap | log.Exchange):
            break
        took |= move.took
        if isinstance(move, log.Swap):
            return move.seat if len(took.intersection(hands.get(move.seat, ()))) == 3 else None
    return None
