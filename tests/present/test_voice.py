"""What the table says, what it leaves unsaid, and that espeak-ng can say all of it."""

import re
import shutil
import struct
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import EnrolScreen, MenuScreen, PublicState, Stage
from schnapp_table.devices.speech_programs import espeak
from schnapp_table.languages import LANGUAGES
from schnapp_table.present import texts
from schnapp_table.present.voice.lines import spoken_lines
from schnapp_table.present.voice.presenter import COMMENTARY_WAIT, Voice
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.rules.house_rules import HouseRules
from tests.present.samples import (
    ELEMENTS,
    FAMILY,
    MENU,
    PLAY,
    POINTS,
    TIE,
    VIEWS,
    WARNINGS,
    calling,
    cards,
    deal,
    every_line,
    family,
    hands,
    settle,
    shown,
    with_verdict,
)
from tests.rules import test_schwimmen as s

SCHNAPP, OTHER_SCHNAPP = "erde-element erde-fee erde-gnom", "luft-element luft-fee luft-pulp"
PILE = frozenset(PLAY.pile)
TOOK = frozenset(cards("erde-made erde-maus erde-gnom"))
SWAP = e.Swapped(1, frozenset(PLAY.pile[:1]), frozenset(cards("erde-made")))
VERDICT = family(settle(TIE, [1, 2, 2])).game


class Listener:
    """Hears the table through a speaker that is busy until it is told to finish."""

    def __init__(self, level="important"):
        self.options, self.now = Options(voice=level), 0.0
        self.heard, self.events, self.speaking = [], [], False
        self.voice = Voice(self, self.events.append)
        self.step(family(PLAY))

    def say(self, text, language):
        assert not self.speaking
        self.heard.append(text)
        self.speaking = True

    def busy(self):
        return self.speaking

    def hush(self):
        if self.speaking:
            self.heard[-1] += " (broken off)"
        self.speaking = False

    def step(self, state, *events):
        self.state = replace(state, options=self.options)
        self.voice.publish(self.now, self.state, events)
        return self

    def to_the_end(self):
        while self.speaking:
            self.speaking = False
            self.voice.publish(self.now, self.state, ())
        return self.heard


def test_the_knock_the_showing_the_verdict_and_the_next_dealer():
    table = Listener()
    table.step(family(PLAY), SWAP, e.Turn(2)).to_the_end()
    table.step(family(replace(PLAY, knocker=3)), e.Pushed(2, True), e.Knocked(3)).to_the_end()
    table.step(family(calling(PLAY, 1, 4)), e.ShowAsked((1, 4))).to_the_end()
    assert table.step(family(VERDICT), e.RoundEnded(VERDICT.verdict)).to_the_end() == [
        "Ben has pushed.",
        "Oma Käthe knocks.",
        "Anna and Jörg, please show your cards one by one on your pad.",
        "Anna and Ben pay.",
        "Anna and Ben have a flush.",
        "Gnome beats Goblin, Mouse beats Maggot: 1 to 1, both pay.",
        "Anna is swimming.",
        "Ben deals.",
    ]
    assert table.events == [{"t": 0, "event": "say", "text": text} for text in table.heard]


@pytest.mark.parametrize(
    ("level", "heard"),
    [
        ("off", []),
        ("important", ["Anna knocks."]),
        ("all", ["Anna takes Earth Maggot, and lays Fire Fox.", "Ben to play.", "Anna knocks."]),
    ],
)
def test_the_setting_chooses_how_much(level, heard):
    table = Listener(level)
    table.step(family(PLAY), SWAP, e.Turn(2)).to_the_end()
    assert table.step(family(replace(PLAY, knocker=1)), e.Knocked(1)).to_the_end() == heard
    assert len(table.events) == len(heard)


def test_an_undone_verdict_is_broken_off():
    table = Listener().step(family(VERDICT), e.RoundEnded(VERDICT.verdict))
    table.step(family(PLAY), e.TakenBack(Undone.VERDICT))
    assert table.to_the_end() == ["Anna and Ben pay. (broken off)", "Taken back."]


def test_a_hint_that_has_been_followed_is_not_spoken():
    knocked, hint = replace(PLAY, knocker=1), VIEWS["hint"].hint
    table = Listener().step(family(knocked), e.Knocked(1))
    table.step(family(knocked, hint), e.Hinted(hint)).step(family(knocked))
    assert table.to_the_end() == ["Anna knocks."]


def test_quick_play_leaves_no_backlog():
    table = Listener("all")
    for seat in (1, 2, 3, 4) * 5:
        table.step(family(replace(PLAY, turn=seat)), e.Pushed(3, False), e.Turn(seat))
        table.now += COMMENTARY_WAIT / 2
    assert table.to_the_end() == ["Oma Käthe has pushed."] * 3 + ["Jörg to play."]


def test_commentary_gives_way_to_what_matters():
    table = Listener("all").step(family(PLAY), SWAP, e.Turn(2))
    table.step(family(replace(PLAY, knocker=2)), e.Knocked(2))
    assert table.to_the_end()[0].endswith("(broken off)") and table.heard[1:] == ["Ben knocks."]


def test_the_menu_interrupts_and_speaks_only_its_marked_line():
    table = Listener().step(family(VERDICT), e.RoundEnded(VERDICT.verdict))
    for selected in (0, 1):
        table.step(replace(family(VERDICT), overlay=replace(MENU, selected=selected)))
    assert table.to_the_end()[1:] == ["Menu. Back to the game. (broken off)", "Undo Ben's swap."]


def test_switching_the_voice_off_silences_it_at_once():
    table = Listener().step(family(VERDICT), e.RoundEnded(VERDICT.verdict))
    table.options = Options(voice="off")
    assert table.step(family(VERDICT)).to_the_end() == ["Anna and Ben pay. (broken off)"]


def test_the_pairing_code_is_never_spoken():
    (line,) = Listener("all").step(VIEWS["pairing"]).to_the_end()
    assert not re.search(r"\d", line)


@pytest.mark.parametrize(
    ("name", "line"),
    [("--help", "--help knocks."), ("A\n\x01{0}", "A {0} knocks."), ("?!", "Seat 1 knocks.")],
)
def test_a_name_is_only_text(name, line):
    state = shown(replace(PLAY, knocker=1), names={1: name})
    assert Listener().step(state, e.Knocked(1)).to_the_end() == [line]


def every_step():
    """A state and its events for each kind of line that there is."""
    knocked = replace(PLAY, knocker=1)
    yield shown(PLAY), [e.Joined(1), e.Left(8), e.PileNamed(PILE), e.PileReplaced(PILE), e.Turn(2)]
    yield shown(PLAY), [SWAP, e.Swapped(1, PILE, TOOK), e.Pushed(1, True)]
    yield shown(knocked), [e.Knocked(1), e.Turn(2), e.RoundVoid(), e.TakenBack(Undone.SWAP)]
    yield shown(calling(PLAY, 1, 2)), [e.ShowAsked((1, 2)), e.ShowAsked((1,), on_any_reader=True)]
    yield shown(replace(PLAY, stage=Stage.WON, winner=1)), [e.Won(1, 7)]
    yield from ((view, []) for view in VIEWS.values())
    for each in WARNINGS:
        yield shown(PLAY, each), [(e.Hinted if isinstance(each, Hint) else e.TroubleBegan)(each)]
    for line in every_line():
        yield shown(MenuScreen(Line(Item.MENU), (line,), 0)), []
        if f"title.{line.item}" in texts.phrases("en"):
            yield shown(MenuScreen(line, (Line(Item.CANCEL),), 0)), []
        if f"question.{line.item}" in texts.phrases("en"):
            yield shown(MenuScreen(line, (Line(Item.YES),), 0)), []
    yield from ((shown(EnrolScreen(card, 1)), []) for card in DECK)
    random = Random(1)
    games = [view.game for view in VIEWS.values() if view.game.verdict]
    games += [settle(deal(random, seats)) for seats in range(2, 9) for _ in range(150)]
    games += [settle(hands(SCHNAPP, OTHER_SCHNAPP)), settle(POINTS), settle(TIE, [0, 1, 1])]
    games += [settle(hands(ELEMENTS, ""), as_dealt=True), with_verdict(VERDICT, spared=True)]
    games += [with_verdict(game, rules=HouseRules(pairs="two-cards")) for game in games[:300]]
    yield from ((shown(game), [e.RoundEnded(game.verdict)]) for game in games)
    for verdict in schwimmen_verdicts():
        yield shown(replace(VERDICT, verdict=verdict)), [e.RoundEnded(verdict)]


def test_the_speaker_gets_german_words_as_they_sound_and_the_event_as_they_are_written():
    table, verdict = Listener(), s.verdict_on(s.ACES, s.CLUBS_19)
    table.step(shown(replace(VERDICT, verdict=verdict)), e.RoundEnded(verdict))
    table.speaking = False
    table.step(table.state)
    assert "has Foya," in table.heard[-1] and "has Feuer," in str(table.events)


def schwimmen_verdicts():
    hands = (s.ACES, s.SCHNAUZ, s.OTHER_SCHNAUZ, s.CLUBS_19, s.HEARTS_19, s.EIGHTS, s.KINGS)
    for pair, feuer, ties in product(combinations(hands, 2), s.FEUERS, s.TIES):
        if len(" ".join(pair).split()) == len(set(" ".join(pair).split())):
            yield s.verdict_on(*pair, feuer=feuer, ties=ties)
    tied = s.verdict_on(s.CLUBS_19, s.HEARTS_19, s.EIGHTS)
    yield from (replace(tied, out=out) for out in ((1,), (1, 2)))


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("language", LANGUAGES)
def test_espeak_writes_sound_for_every_line(language, monkeypatch):
    used, phrase = set(), texts._phrase
    monkeypatch.setattr(texts, "_phrase", lambda *given: used.add(given[1]) or phrase(*given))
    lines = set()
    for state, events in every_step():
        state = replace(state, names=FAMILY, options=Options(language, voice="all"))
        known = len(used)
        spoken = {line.text for line in spoken_lines(PublicState(), state, events)}
        if not state.game.verdict or len(used) > known:  # of the verdicts, one for each wording
            lines |= spoken

    tables = ("voice", "hint", "trouble", "menu", "title", "question", "undo", "headline", "why")
    wordings = {key for key in texts.phrases(language) if key.split(".")[0] in tables}
    unspoken = wordings - {key.lower() for key in used}
    assert unspoken <= {"menu.suit", "menu.rank"}  # the titles; their lines are the cards' names
    for line in lines:
        with espeak(line, language) as sound:
            assert sound.read(44).startswith(b"RIFF")
            first_second = sound.read(2 * 22050)
        loudest = max(struct.unpack(f"<{len(first_second) // 2}h", first_second))
        assert loudest > 3000, line
