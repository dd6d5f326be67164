"""The public state as the page draws it, with every sentence in the page's language."""

from dataclasses import asdict, replace
from functools import partial

from schnapp_table.companion.link import Update
from schnapp_table.companion.parts_report import health
from schnapp_table.companion.verdicts import show_verdict
from schnapp_table.companion.words import word
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.state import (
    EnrolScreen,
    MenuScreen,
    NoticeScreen,
    PairingScreen,
    PlainScreen,
    Player,
    PublicState,
    Stage,
    Tally,
)
from schnapp_table.present.oled.messages import Message as Prompt
from schnapp_table.present.oled.messages import Wording
from schnapp_table.present.oled.prompts import prompt
from schnapp_table.present.texts import (
    Names,
    hint_text,
    line_text,
    move_text,
    seat_label,
    usable_names,
)
from schnapp_table.present.voice.lines import spoken_lines
from schnapp_table.remote.wire import Message


def scene(update: Update, state: PublicState, language: str) -> Message:
    typed, state = state.names, replace(state, names=usable_names(state.names))
    page_language, language = (
        language,
        replace(state, options=replace(state.options, language=language)).dialect,
    )
    game, in_words = state.game, partial(hint_text, language=language, names=state.names)
    verdict = show_verdict(game.verdict, language, game.players) if game.verdict else None
    headline, detail = _call(state, verdict, language)
    return {
        "version": update.version,
        "restores": update.restores,
        "language": page_language,
        "dialect": language,
        "game": game.rules.game,
        "table_language": state.language,
        "stage": game.stage,
        "round": game.round,
        "pot": game.pot,
        "pile": [card and str(card) for card in game.pile],
        "countdown": game.countdown,
        "unclaimed": game.awaiting_claim,
        "winner": game.winner,
        "verdict": verdict,
        "headline": headline,
        "detail": detail,
        "hint": state.hint and in_words(state.hint),
        "troubles": [in_words(trouble) for trouble in state.troubles],
        "mode": _mode(state, language),
        "guidance": state.guidance and asdict(state.guidance),
        "moves": [move_text(move, language, state.names) for move in update.moves],
        "seats": [_seat(state, s, language) | {"name": typed.get(s, "")} for s in state.seats],
        "undo": state.undo and line_text(state.undo, language, state.names),
        "offered": sorted(kind.__name__ for kind in state.offered),
        "settings": [
            _setting(state, key, language) for key in (*state.settings, *state.options.house_rules)
        ],
        "health": health(state, update.readers, language),
    }


def spoken(update: Update, language: str) -> list[str]:
    """What the table says about this update. A device that is to speak does so for a mute table."""
    if update.before is None or update.state is None:
        return []
    level = "all" if update.state.options.voice == "all" else "important"
    state = replace(
        update.state, options=replace(update.state.options, language=language, voice=level)
    )
    if isinstance(state.overlay, MenuScreen):  # it is for the one seat that works it
        state = replace(state, overlay=update.before.overlay)
    return [line.text for line in spoken_lines(update.before, state, update.events)]


class _RoomyWording(Wording):
    """The OLED's messages, with every name whole."""

    def __init__(self, language: str, names: Names) -> None:
        self.language, self.names = language, usable_names(names)

    def message(self, key: str, *seats: int, **fields: object) -> Prompt:
        headline, *details = self.say(key, *seats, **fields).split("\n")
        return Prompt(headline, " · ".join(details))


def _call(state: PublicState, verdict: Message | None, language: str) -> tuple[str, str]:
    """The one message in large type, and the line below it."""
    if isinstance(screen := state.overlay, EnrolScreen):
        detail = word(language, f"call.{screen.purpose}", number=screen.number, total=screen.total)
        return screen.card.title(language), detail
    if state.guidance and state.guidance.is_question:
        return state.guidance.title, state.guidance.text
    headline, detail, *_ = prompt(state, _RoomyWording(language, state.names))
    if verdict and state.game.stage is Stage.GATHER:
        return verdict["headline"], word(language, "call.next", deals=headline)
    return headline, detail


def _mode(state: PublicState, language: str) -> Message | None:
    """What the OLED shows in place of the game."""
    match state.overlay:
        case EnrolScreen(card, number, is_check):
            return {
                "kind": "enrol",
                "card": str(card),
                "number": number,
                "total": state.overlay.total,
                "is_check": is_check,
            }
        case NoticeScreen(title, text):
            return {"kind": "notice", "title": title, "text": text}
        case MenuScreen():
            kind = "menu"
        case PairingScreen():
            kind = "pairing"
        case PlainScreen.RESTORE | PlainScreen.GOODBYE | PlainScreen.TEST_PICTURE:
            kind = state.overlay.value
        case _:
            return None
    return {"kind": kind, "text": word(language, f"call.{kind}")}


def _seat(state: PublicState, seat: int, language: str) -> Message:
    game = state.game
    joined = {player.seat: player for player in game.players}
    player = joined.get(seat, Player(seat, 0))
    tally = next((tally for tally in state.tally if tally.seat == seat), Tally(seat, 0, 0))
    is_dealt = game.stage is Stage.DEAL and seat in game.playing
    return {
        "seat": seat,
        "label": seat_label(language, seat, state.names),
        "person": player.person,
        "joined": seat in joined,
        "stakes": player.stakes,
        "out": player.out,
        "sitting_out": player.sitting_out,
        "unsure": player.unsure and game.stage is Stage.PLAY and seat not in game.called,
        "cards_read": player.cards_read if is_dealt else None,
        "owes": game.cards_owed.get(seat),
        "dealer": seat == game.dealer,
        "knocked": seat == game.knocker,
        "lit": seat == game.turn or seat in game.called,
        "won": tally.games_won,
        "lost": tally.rounds_lost,
    }


def _setting(state: PublicState, key: str, language: str) -> Message:
    """The menu words a setting as "Sound: on", which gives both its label and its choices."""
    lines = {
        v: line_text(Line(Item(key), v), language).rpartition(": ") for v in state.choices[key]
    }
    value = getattr(state.options, key)
    if value not in lines:  # the config may set what the menu does not offer
        lines[value] = line_text(Line(Item(key), value), language).rpartition(": ")
    return {
        "key": key,
        "label": lines[value][0],
        "value": value,
        "choices": [{"value": choice, "text": text} for choice, (_, _, text) in lines.items()],
        "is_house_rule": key in state.options.house_rules,
    }
