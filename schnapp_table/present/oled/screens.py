"""What the screens show below their message. Each draws from the row `top` down."""

from schnapp_table.datatypes.state import EnrolScreen, Guidance, PublicState
from schnapp_table.languages import next_language
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas, frame
from schnapp_table.present.oled.font import GLYPHS, beside, text
from schnapp_table.present.oled.messages import Wording, headline_sprite
from schnapp_table.present.oled.parts import CARD_WIDTH, draw_cards, draw_lines, icon
from schnapp_table.present.oled.players import (
    ROW_TOP,
    Entry,
    backs,
    draw_list,
    draw_row,
    stakes_sprite,
)
from schnapp_table.present.oled.wrapping import wrap
from schnapp_table.present.texts import say
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.house_rules import HouseRules


def draw_lobby(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    entries = [Entry(seat, lit=seat in state.game.still_in) for seat in state.seats]
    draw_list(canvas, entries, words, top)


def draw_stakes(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    game = state.game
    entries = [Entry(each.seat, stakes_sprite(each, game, 18)) for each in game.players]
    draw_list(canvas, entries, words, top)


def draw_deal(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    game = state.game
    entries = [Entry(seat, backs(game.cards_read[seat])) for seat in sorted(game.playing)]
    draw_list(canvas, [*entries, Entry(None, backs(len(game.pile)))], words, top)


def draw_play(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    if state.game.unclaimed or (state.game.called and state.game.turn is None):
        draw_showdown(state, words, canvas, top)
        return
    pile = (*state.game.pile, None, None, None)[:3]
    draw_cards(canvas, pile, top, ROW_TOP - 1 - top, words.language)
    draw_row(canvas, state.game, words)


def draw_showdown(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    """How many cards each called seat has shown. Four or fewer leave room for the stakes."""
    game = state.game
    called = [each for each in game.players if each.seat in game.called]
    entries = [Entry(each.seat, backs(each.cards_read)) for each in called]
    if game.on_any_reader or game.unclaimed:  # whose they are is not known until the press
        entries = [Entry(None, backs(game.unclaimed))]
    with_stakes = len(entries) <= 2 * ((ROW_TOP - top) // 10)
    draw_list(canvas, entries, words, top, ROW_TOP - 1 if with_stakes else HEIGHT)
    if with_stakes:
        draw_row(canvas, game, words)


def draw_tally(state: PublicState, words: Wording, canvas: Canvas, top: int) -> None:
    """Beside each name, a crown with the games won, and the rounds lost as a minus."""
    if not state.tally:
        canvas.centre(beside([GLYPHS["crown"]] * 3, gap=8), (top + HEIGHT - 10) // 2)
    crowded = len(state.tally) > 2 * ((HEIGHT - top + 1) // 10)
    entries = []
    for each in sorted(state.tally, key=lambda each: (-each.games_won, each.rounds_lost)):
        won = beside([GLYPHS["game"], text(str(each.games_won))], gap=2)
        both = beside([won, text(f"-{each.rounds_lost}")], gap=3)
        entries.append(Entry(each.seat, won if crowded else both))
    draw_list(canvas, entries, words, top)


def draw_enrol(screen: EnrolScreen, words: Wording, canvas: Canvas, top: int) -> None:
    draw_cards(canvas, [screen.card], top, HEIGHT - top, words.language)
    key = "screen.new_sticker" if screen.number is None else "screen.card_number"
    key = "screen.list_check" if screen.is_check else key
    lines = [
        screen.card.title(words.language),
        words.say(key, number=screen.number, total=screen.total),
    ]
    draw_lines(canvas, lines, top, HEIGHT - top, CARD_WIDTH, WIDTH - CARD_WIDTH)


def draw_suits(canvas: Canvas, top: int) -> None:
    suits = dict.fromkeys(card.suit for card in GAMES[HouseRules.game].deck)
    canvas.centre(beside([icon(suit) for suit in suits], gap=6), (top + HEIGHT - 11) // 2)


def draw_test_picture(words: Wording, canvas: Canvas) -> None:
    """The wrong driver shifts the picture sideways, and then the border has a gap."""
    canvas.put(frame(WIDTH, HEIGHT), 0, 0)
    canvas.centre(headline_sprite(words.say("screen.test_picture")), 6)
    draw_lines(canvas, wrap(words.say("screen.border"), WIDTH - 24), 21, 22)
    draw_suits(canvas, 38)


def draw_frame_question(question: Guidance, words: Wording, canvas: Canvas) -> None:
    """In two languages, since the choice of one needs a picture that can be read."""
    canvas.put(frame(WIDTH, HEIGHT), 0, 0)
    canvas.centre(headline_sprite(question.title), 4)
    for top, language in (20, words.language), (41, next_language(words.language)):
        draw_lines(canvas, say(language, "screen.frame").split("\n"), top, 18)
