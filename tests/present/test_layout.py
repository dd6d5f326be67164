"""Nothing is cut off, nothing overlaps and every screen has a headline, in any state."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import (
    Action,
    EnrolScreen,
    Holding,
    MenuScreen,
    NoticeScreen,
    PlainScreen,
    PublicGame,
    Stage,
    Tally,
)
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.explain import explain_verdict
from schnapp_table.present.oled import font, menu, messages, pairing, parts, pictures, players
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH, Canvas
from schnapp_table.present.oled.font import text
from schnapp_table.present.oled.messages import Wording
from schnapp_table.present.oled.pictures import draw, page_count
from schnapp_table.present.oled.wrapping import wrap
from schnapp_table.present.texts import hint_text, line_text, say, title_text
from schnapp_table.rules.cards import name
from schnapp_table.rules.games import GAME_OF_CARD
from schnapp_table.rules.games.schnapp import DECK
from tests.present.samples import (
    CROWDED,
    EIGHT,
    FAMILY,
    LONG_NAMES,
    OUT,
    PLAY,
    VIEWS,
    WARNINGS,
    calling,
    cards,
    dealing,
    every_line,
    lobby,
    score,
    settle,
    showdowns,
    shown,
    unsure,
)

# Those that have room for a hint: each stage at its most crowded, and the enrolment.
SCREENS = [
    VIEWS[each].screen
    for each in ("deal-eight", "play-eight", "show-eight", "winner-eight", "verdict", "enrol")
] + [lobby(EIGHT, EIGHT).game]
seeded = settings(derandomize=True, deadline=None, max_examples=60)
both_languages = pytest.mark.parametrize("language", LANGUAGES)
any_names = pytest.mark.parametrize("names", [{}, LONG_NAMES], ids=["numbers", "names"])


class StrictCanvas(Canvas):
    """Takes a sprite only where it lies wholly on the screen, and on even ground."""

    def put(self, sprite, x, y):
        inked = [y + number for number, row in enumerate(sprite.rows) if row]
        if inked:
            assert x >= 0 and x + sprite.width <= WIDTH, "cut off at the side"
            assert inked[0] >= 0 and inked[-1] < HEIGHT, "cut off at the top or the bottom"
            span = (1 << sprite.width) - 1 << WIDTH - x - sprite.width
            ground = {row & span for row in self._rows[inked[0] : inked[-1] + 1]}
            assert ground in ({0}, {span}), f"an overlap at {x}, {y}"
        super().put(sprite, x, y)
        self.sprites.append(sprite)


class Page(list):
    """The lines of small text, and apart from them those in large capitals."""

    def __init__(self, sprites):
        self.large, self.all = [], sprites

    @property
    def headline(self):
        return " ".join(self.large)


def read(state, pushed=()):
    """Draws every page strictly, and returns what was put on each."""
    pages, made = [], {}

    def noting(make, large):
        def note(line, **style):
            sprite = font.Sprite(*make(line, **style))
            made[id(sprite)] = sprite, line.replace("\N{NO-BREAK SPACE}", " "), large
            return sprite

        return note

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pictures, "Canvas", StrictCanvas)
        for module in (parts, players, menu, pairing):
            patch.setattr(module, "text", noting(text, large=False))
        for module in (messages, menu, pairing):
            patch.setattr(module, "capitals", noting(font.capitals, large=True))
        for number in range(page_count(state)):
            patch.setattr(StrictCanvas, "sprites", [], raising=False)
            draw(state, number, pushed)
            pages.append(page := Page(StrictCanvas.sprites))
            for sprite in StrictCanvas.sprites:
                if id(sprite) in made:
                    _, line, large = made[id(sprite)]
                    (page.large if large else page).append(line)
    return pages


def shows(pages, words):
    """Every word is there, whole and in order."""
    shown = iter(word for page in pages for line in page for word in line.split())
    return all(word in shown for word in words.split())


def test_the_strict_canvas_notices_both_faults():
    canvas = StrictCanvas()
    canvas.sprites = []
    canvas.put(text("Schnapp"), 0, 0)
    with pytest.raises(AssertionError, match="overlap"):
        canvas.put(text("Schnapp"), 20, 6)
    with pytest.raises(AssertionError, match="cut off"):
        canvas.put(text("Schnapp"), 100, 20)


@pytest.mark.parametrize("bold", [True, False])
def test_every_capital_and_digit_of_a_headline_is_twelve_pixels_tall(bold):
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜ0123456789":
        rows = font.capitals(letter, bold=bold).rows
        assert len(rows) == 12 and rows[0] and rows[-1], letter


@both_languages
@pytest.mark.parametrize("view", VIEWS)
def test_every_page_has_a_whole_headline(view, language):
    for page in read(replace(VIEWS[view], options=Options(language))):
        assert page.headline and not page.headline.endswith("…")


@pytest.mark.parametrize(
    ("state", "headline", "detail"),
    [
        (VIEWS["play"], "Ben to play", "Press: knock · Hold: push"),
        (replace(VIEWS["play"], options=Options(hold=0)), "Ben to play", "Swap, push, or press"),
        (VIEWS["play-one-reader"], "Seat 2 to play", "Move, then hold"),
        (VIEWS["play-eight"], "Seat 6: last turn", "Seat 4 has knocked"),
        (VIEWS["out-of-turn"], "Jörg: knock?", "Press again"),
        (VIEWS["trouble"], "Seat 2 to play", "No answer from pad 3"),
        (VIEWS["countdown"], "Verdict in 7", "Press"),
        (VIEWS["show"], "Anna and Jörg: show", "on your pad"),
        (VIEWS["show-anywhere"], "Anne-Sophie: show", "on a reader, then press"),
        (VIEWS["show-one-reader"], "Everyone: show", "on a reader, then press"),
        (VIEWS["last-lap-invited"], "Jörg: last turn", "Ben has knocked"),
        (VIEWS["last-lap-one-reader"], "Last lap, then show", "on the reader, then press"),
        (VIEWS["verdict"], "Anna and Ben pay", "Anna is swimming"),
        (VIEWS["agreed"], "Seats 1 and 2 pay", "agreed"),
        (shown(replace(CROWDED, turn=7), names=LONG_NAMES), "Seat 7: last turn", "Anne-Sophie"),
        (shown(calling(CROWDED, 1, 2, 3, 4, 6, 7), None, "de"), "mehrere: zeigen", "Platz 6"),
    ],
)
def test_the_first_page_says_who_is_to_do_what(state, headline, detail):
    page = read(state)[0]
    assert page.headline == headline and detail in " ".join(page)


def test_names_that_begin_alike_are_never_cut_to_the_same():
    names = {1: "Anna Meier", 2: "anna Mohr", 3: "Ben", 4: "BEN"}
    headlines = [read(shown(replace(PLAY, turn=seat), names=names))[0].headline for seat in names]
    assert headlines == [
        f"{each} to play" for each in ("Anna Meier", "anna Mohr", "Ben 3", "BEN 4")
    ]


@both_languages
@any_names
def test_every_hint_and_trouble_shows_in_full_on_every_screen(language, names):
    for screen, warning in product(SCREENS, WARNINGS):
        state = shown(screen, warning, language, names=names, seats=EIGHT)
        pages = read(state)
        assert shows(pages, hint_text(warning, language, Wording(language, state.names).names))
        assert all(page.headline and not page.headline.endswith("…") for page in pages)


@both_languages
def test_a_hint_needs_no_second_page_unless_a_name_is_long(language):
    for warning in WARNINGS:
        assert len(wrap(hint_text(warning, language), parts.TEXT_WIDTH)) <= 2, warning


@both_languages
def test_what_letting_go_will_do_shows_on_every_screen(language):
    for screen, action, held in product([*SCREENS, VIEWS["menu"].screen], Action, (False, True)):
        pages = read(shown(screen, holding=Holding(8, action, held), language=language))
        assert all(say(language, f"let_go.{action.name}") in page for page in pages)


@both_languages
def test_play_always_shows_the_pile_the_stakes_the_pot_and_the_turn(language):
    others = [
        replace(CROWDED, pile=CROWDED.pile[::-1]),
        replace(CROWDED, pile=(*CROWDED.pile[:2], None)),
        replace(CROWDED, pot=14),
        replace(CROWDED, players=score(3, 3, 0, 1, OUT, 2, 0, 3).players),
        replace(CROWDED, turn=8),
        replace(CROWDED, knocker=3),
        unsure(CROWDED, 4),
    ]
    for details in [{"warning": each} for each in WARNINGS] + [
        {"holding": Holding(6, action, True)} for action in Action
    ]:
        below = {
            draw(shown(game, language=language, **details)).crop((0, 32, WIDTH, HEIGHT)).tobytes()
            for game in (CROWDED, *others)
        }
        assert len(below) == 1 + len(others)


def test_an_unsure_seat_gets_a_mark_and_no_words():
    sure, marked = (draw(shown(game)) for game in (PLAY, unsure(PLAY, 2, 3)))
    above_the_seats = (0, 0, WIDTH, players.ROW_TOP)
    assert sure != marked and sure.crop(above_the_seats) == marked.crop(above_the_seats)


def test_the_table_says_who_has_been_passed_over():
    assert shows(read(VIEWS["play"], pushed=(4, 1)), "Jörg and Anna have pushed")


@pytest.mark.parametrize("seats", range(2, 9))
def test_each_number_of_stakes_looks_different(seats):
    seen = set()
    for stakes in [*range(OUT, 10), 72]:
        screen = replace(CROWDED, players=score(*[stakes] * seats).players, pot=172, turn=2)
        screen = unsure(replace(screen, knocker=seats), seats)
        assert read(shown(screen, language="de", names=LONG_NAMES))
        seen.add(draw(shown(screen)).tobytes())
    assert len(seen) == 12


@both_languages
def test_every_card_fits_in_the_pile_and_in_enrolment(language):
    for card in GAME_OF_CARD:
        (page,) = read(shown(replace(PLAY, pile=(card,) * 3), language=language))
        assert page.count(name(card.rank if card in DECK else card.suit, language)) == 3
        for number in (44, None):
            (page,) = read(shown(EnrolScreen(card, number), language=language))
            assert page.headline == card.title(language)


@both_languages
@any_names
@pytest.mark.parametrize("seats", range(2, 9))
def test_every_stage_fits_one_page(seats, language, names):
    table = EIGHT[-seats:]
    games = [lobby(table, table[:joined]).game for joined in (0, 1, seats)]
    for count, sees in product((0, 3, 44), (False, True)):
        games.append(dealing(((seat, count) for seat in table), count, sees_swaps=sees))
    for stakes in (OUT, 0, 4, 72):
        games.append(score(*[stakes] * seats, pot=72, number=999))
    playing = replace(CROWDED, players=score(*[3] * seats).players)
    games += [calling(playing, *EIGHT[:called]) for called in range(seats + 1)]
    games.append(replace(playing, stage=Stage.WON, winner=2))
    for game in games:
        assert len(read(shown(game, language=language, names=names, seats=table))) == 1


@any_names
@pytest.mark.parametrize("seats", range(2, 9))
def test_the_winners_screen_shows_everyones_tally(seats, names):
    def picture(tally):
        state = shown(replace(CROWDED, stage=Stage.WON, winner=1), names=names, tally=tally)
        assert read(state)[0].headline.endswith("wins")
        return draw(state).tobytes()

    tally = [Tally(seat, 10, 99) for seat in EIGHT[:seats]]
    seen = {picture(tally)}
    for at, change in product(range(seats), ({"games_won": 11}, {"rounds_lost": 98})):
        seen.add(picture([*tally[:at], replace(tally[at], **change), *tally[at + 1 :]]))
    assert len(seen) == 1 + 2 * seats


@both_languages
@any_names
def test_the_menu_shows_its_title_and_its_marked_line(language, names):
    lines = every_line()
    menus = [MenuScreen(Line(Item.MENU), lines, selected) for selected in range(len(lines))]
    for title, selected in product(lines, (0, 1)):
        menus.append(MenuScreen(title, (Line(Item.NO), Line(Item.YES)), selected))
        menus.append(MenuScreen(title, lines[4:], selected))
    for screen in menus:
        state = shown(screen, language=language, names=names)
        (page,), drawn = read(state), Wording(language, state.names).names
        marked = line_text(screen.lines[screen.selected], language, drawn)
        assert page.headline.upper() == marked.upper()
        assert shows([page], title_text(screen, language, drawn))
        assert "None" not in str(page)


@seeded
@given(
    showdowns(),
    st.sampled_from(LANGUAGES),
    st.sampled_from([None, Trouble(Problem.DISK_FULL), Hint(Ask.CLEAR_CENTRE)]),
    st.sampled_from([{}, FAMILY, LONG_NAMES]),
)
def test_a_verdict_shows_all_its_words_and_all_hands(showdown, language, hint, names):
    screen = settle(*showdown)
    state = shown(screen, hint, language=language, names=names)
    pages = read(state)
    headline, sentences = explain_verdict(
        screen.verdict, language, Wording(language, state.names).names
    )
    assert all(page.headline and not page.headline.endswith("…") for page in pages)
    assert shows(pages, " ".join(sentences))
    if len(screen.verdict.losers) > 1:
        assert headline in [page.headline for page in pages] or shows(pages, f"{headline}.")
    faces = [font.beside([parts.icon(c.suit), font.big(str(c.rank))], gap=4) for c in DECK]
    drawn = {card for card, face in zip(DECK, faces, strict=True) for p in pages if face in p.all}
    assert drawn == set().union(*showdown[0].values())


@both_languages
def test_every_point_of_the_wordiest_duel_is_on_the_first_page(language):
    held = {
        1: frozenset(cards("feuer-element feuer-habicht luft-schlange")),
        2: frozenset(cards("wasser-kobold wasser-fuchs erde-wiesel")),
    }
    screen = settle(held)
    _, sentences = explain_verdict(screen.verdict, language)
    assert shows(
        read(shown(screen, language=language))[:1], " ".join(sentences).partition(" 2:1")[0]
    )


@seeded
@given(
    st.dictionaries(st.sampled_from(EIGHT), st.text(st.characters(), max_size=16)),
    st.sampled_from([view for view in VIEWS.values() if isinstance(view.screen, PublicGame)]),
)
def test_a_name_takes_any_character(names, view):
    assert all(page.headline for page in read(replace(view, names=names)))


@seeded
@given(st.text(st.characters(), max_size=120), st.text(st.characters(), max_size=400))
def test_a_notice_takes_any_character(title, words):
    assert read(shown(NoticeScreen(title, words)))


def test_a_long_notice_loses_no_letter():
    title, words = "a-long-name-" * 4, "/a/long/path" * 9 + "\n\n  indented " + "größer als " * 30
    pages = read(shown(NoticeScreen(title, words)))
    letters = "".join(line for page in pages for line in page)
    assert letters.replace(" ", "") == "".join((title + words).split())


def test_asleep_is_dark_whatever_is_wrong():
    assert not draw(shown(PlainScreen.ASLEEP, Trouble(Problem.DISK_FULL))).getbbox()
