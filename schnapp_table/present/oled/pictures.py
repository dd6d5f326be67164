"""The public state becomes a picture. What does not fit on one takes turns, as pages."""

from functools import partial
from typing import assert_never

from PIL.Image import Image

from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.state import (
    EnrolScreen,
    Guidance,
    MenuScreen,
    NoticeScreen,
    PairingScreen,
    PlainScreen,
    PublicState,
    Stage,
)
from schnapp_table.present.oled import screens, verdicts
from schnapp_table.present.oled.canvas import Canvas
from schnapp_table.present.oled.menu import draw_menu
from schnapp_table.present.oled.messages import Message, Wording, pages_above, text_pages
from schnapp_table.present.oled.pairing import draw_pairing
from schnapp_table.present.oled.parts import Page
from schnapp_table.present.oled.prompts import in_turn, prompt
from schnapp_table.present.texts import answer_keys

_BODIES = {
    Stage.LOBBY: screens.draw_lobby,
    Stage.GATHER: screens.draw_stakes,
    Stage.DEAL: screens.draw_deal,
    Stage.PLAY: screens.draw_play,
    Stage.SHOWDOWN: screens.draw_showdown,
    Stage.WON: screens.draw_tally,
}


def draw(state: PublicState, page: int = 0, pushed: tuple[int, ...] = ()) -> Image:
    """After the last page comes the first again. `pushed` have just been passed over."""
    pages = _pages(state, pushed)
    canvas = Canvas()
    pages[page % len(pages)](canvas)
    return canvas.image()


def page_count(state: PublicState) -> int:
    return len(_pages(state))


def _pages(state: PublicState, pushed: tuple[int, ...] = ()) -> list[Page]:
    words = Wording(state.dialect, state.names)
    match overlay := state.overlay:
        case None:
            return _game_pages(state, words, pushed)
        case MenuScreen():
            return [partial(draw_menu, overlay, state.holding, words)]
        case EnrolScreen(card):
            messages = in_turn(
                words.message(f"prompt.{overlay.purpose}", card=card.title(words.language)),
                state,
                words,
            )
            return pages_above(partial(screens.draw_enrol, overlay, words), messages)
        case NoticeScreen(title, text):
            return text_pages(Message(title, text, urgent=True))
        case Guidance(framed=True):
            return [partial(screens.draw_frame_question, overlay, words)]
        case Guidance():
            lines = [overlay.text, *answer_keys(overlay, words.language)]
            return text_pages(Message(overlay.title, "\n".join(lines), urgent=True))
        case PairingScreen():
            if not overlay.address:
                return text_pages(words.message("prompt.no_companion"))
            return [partial(draw_pairing, overlay, words)]
        case PlainScreen.RESTORE:
            return text_pages(words.message("prompt.restore")._replace(urgent=True))
        case PlainScreen.GOODBYE:
            return pages_above(screens.draw_suits, [words.message("prompt.goodbye")])
        case PlainScreen.TEST_PICTURE:
            return [partial(screens.draw_test_picture, words)]
        case PlainScreen.ASLEEP:
            return [lambda canvas: None]
        case _:
            assert_never(overlay)


def _game_pages(state: PublicState, words: Wording, pushed: tuple[int, ...]) -> list[Page]:
    game, usual = state.game, prompt(state, words)
    if pushed and game.stage is Stage.PLAY:
        usual = usual._replace(detail=words.say("screen.pushed", *pushed))
    messages = in_turn(usual, state, words)
    if game.stage is Stage.WON and state.tally and messages == [usual]:
        messages.insert(0, usual._replace(detail=words.say("screen.tally")))
    pages = pages_above(partial(_BODIES[game.stage], state, words), messages)

    answer_awaited = state.holding or (state.hint and state.hint.ask is Ask.JOIN_LATE)
    if game.verdict is None or game.stage not in (Stage.GATHER, Stage.WON) or answer_awaited:
        return pages
    words = Wording(state.dialect, game.verdict.names)
    why, hands = verdicts.why_pages(game.verdict, words), verdicts.hand_pages(game.verdict, words)
    return pages + why + hands if state.hint else why + pages + hands
