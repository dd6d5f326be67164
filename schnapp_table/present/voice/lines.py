"""What the table has to say about a step of the game. No I/O, so a page can speak the same lines.

All of it comes from the public state and the events, so no line can name a hidden card.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.state import (
    EnrolScreen,
    MenuScreen,
    NoticeScreen,
    PairingScreen,
    PlainScreen,
    PublicState,
    Stage,
)
from schnapp_table.present.explain import explain_verdict, now_swimming
from schnapp_table.present.texts import (
    answer_keys,
    hint_text,
    line_text,
    move_text,
    say,
    title_text,
    usable_names,
)
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.verdict import Verdict

Condition = Callable[[PublicState], bool]


class Spoken(NamedTuple):
    text: str
    holds: Condition  # whether it is still true, and worth hearing
    important: bool = True


def spoken_lines(
    before: PublicState, state: PublicState, events: Sequence[e.Event]
) -> list[Spoken]:
    """For the step from `before` to `state`, as far as the table's setting wants them."""
    level = state.options.voice
    if level == "off":
        return []
    narrator = _Narrator(before, state)
    lines = [line for event in events for line in narrator.of_event(event)]
    lines += [*narrator.of_game(), *narrator.of_overlay(), *narrator.of_guidance()]
    return [
        line._replace(text=_sentence(line.text))
        for line in lines
        if (line.important or level == "all") and line.holds(state)
    ]


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _always(state: PublicState) -> bool:
    return True


def _in_play(state: PublicState) -> bool:
    return state.game.stage is Stage.PLAY


class _Narrator:
    def __init__(self, before: PublicState, state: PublicState) -> None:
        self._before, self._state, self._game = before, state, state.game
        self._language, self._names = state.dialect, usable_names(state.names)

    def of_event(self, event: e.Event) -> Iterator[Spoken]:
        match event:
            case e.Knocked(seat):
                yield Spoken(self._move(event), lambda s: s.game.knocker == seat)
            case e.Pushed(_, inferred):
                # An inferred push is the table's own conclusion, so people must hear it.
                yield Spoken(self._move(event), _in_play, important=inferred)
            case e.ShowAsked(seats, anywhere) if seats:
                text = self._say("voice.show_anywhere" if anywhere else "voice.show", *seats)
                yield Spoken(text, lambda s: not set(seats).isdisjoint(s.game.called))
            case e.RoundEnded(verdict):
                for text in self._verdict(verdict):
                    yield Spoken(text, lambda s: s.game.verdict == self._game.verdict)
            case e.Won(seat, pot):
                text = self._say("voice.winner", seat, pot=pot)
                yield Spoken(text, lambda s: s.game.winner == seat)
            case e.RoundVoid():
                yield Spoken(self._say("voice.void"), _always)
            case e.TakenBack():
                yield Spoken(self._say("voice.undone"), _always)
            case e.Hinted(hint):
                text = hint_text(hint, self._language, self._names)
                yield Spoken(text, lambda s: s.hint == hint)
            case e.TroubleBegan(trouble):
                text = hint_text(trouble, self._language, self._names)
                yield Spoken(text, lambda s: trouble in s.troubles)
            case _:
                for text, holds in self._commentary(event):
                    yield Spoken(text, holds, important=False)

    def of_game(self) -> Iterator[Spoken]:
        """What no one event stands for: a deal or a new pile falls due in several ways."""
        before, game = self._before.game, self._game
        if game.pile_due and not before.pile_due:
            yield Spoken(self._say("voice.pile_due"), lambda s: s.game.pile_due)
        if (deal := _deal_due(self._state)) and deal != _deal_due(self._before):
            yield Spoken(self._say("voice.deals", game.dealer), lambda s: _deal_due(s) == deal)

    def of_overlay(self) -> Iterator[Spoken]:
        before, overlay = self._before.overlay, self._state.overlay
        if overlay == before:
            return

        def shown(state: PublicState) -> bool:
            return state.overlay == overlay

        match overlay:
            case MenuScreen(title, lines, selected):
                text = line_text(lines[selected], self._language, self._names)
                if not (isinstance(before, MenuScreen) and before.title == title):
                    text = f"{_sentence(title_text(overlay, self._language, self._names))} {text}"
                yield Spoken(text, shown)
            case EnrolScreen(card):
                name = card.title(self._language)
                again = isinstance(
                    before, EnrolScreen
                )  # the same sentence for each card would tire
                yield Spoken(name if again else self._say("voice.enrol", card=name), shown)
            case PairingScreen(address=address):
                # Never the code: what is spoken is also an event, which programs and pages get.
                yield Spoken(self._say("voice.pairing" if address else "voice.no_companion"), shown)
            case NoticeScreen(title, text):
                yield Spoken(" ".join(map(_sentence, [title, text])), shown, important=False)
            case PlainScreen.RESTORE:
                yield Spoken(self._say("prompt.restore"), shown)
            case PlainScreen.GOODBYE:
                yield Spoken(self._say("voice.goodbye"), shown)

    def of_guidance(self) -> Iterator[Spoken]:
        before, step = self._before.guidance, self._state.guidance
        if step and not (before and before.text == step.text):
            parts = [step.title] if step.is_question and not step.framed else []
            parts += [*step.text.split("\n"), *answer_keys(step, self._language)]
            yield Spoken(
                " ".join(map(_sentence, parts)),
                lambda s: s.guidance is not None and s.guidance.text == step.text,
            )

    def _commentary(self, event: e.Event) -> Iterator[tuple[str, Condition]]:
        match event:
            case e.Joined(seat):
                yield self._say("voice.joined", seat), lambda s: seat in s.game.still_in
            case e.Left(seat):
                # The seat may have lost its name with its player.
                names = usable_names(self._before.names)
                text = say(self._language, "voice.left", seat, names=names)
                yield text, lambda s: seat not in s.game.still_in
            case e.Turn(seat):
                key = "voice.turn" if self._game.knocker is None else "voice.last_turn"
                yield self._say(key, seat), lambda s: s.game.turn == seat
            case e.PileNamed(cards) | e.PileReplaced(cards) if cards:
                yield self._move(event), _in_centre(cards)
            case e.Swapped(_, gave, took) if gave and took:
                yield self._move(event), _in_centre(gave)

    def _verdict(self, verdict: Verdict) -> Iterator[str]:
        names = usable_names(verdict.names)
        headline, sentences = explain_verdict(verdict, self._language, names, spoken=True)
        yield headline
        yield from sentences
        if swimming := now_swimming(verdict):
            yield say(self._language, "screen.swims", *swimming, names=names)
        sunk = [seat for seat in verdict.losers if seat in verdict.out]
        if 0 < len(sunk) < len(verdict.losers):  # otherwise the headline has said it
            yield say(self._language, "headline.out", *sunk, names=names)

    def _say(self, key: str, *seats: int, **fields: object) -> str:
        return say(self._language, key, *seats, names=self._names, **fields)

    def _move(self, move: e.Event) -> str:
        return move_text(move, self._language, self._names)


def _in_centre(cards: Cards) -> Condition:
    return lambda state: _in_play(state) and cards.issubset(state.game.pile)


def _deal_due(state: PublicState) -> tuple[int, int] | None:
    game = state.game
    return (game.round, game.dealer) if game.stage in (Stage.GATHER, Stage.DEAL) else None
