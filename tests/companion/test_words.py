"""The page keeps up with the table: it has words for every state, and a way to every command."""

import json
import re
from dataclasses import replace
from typing import get_args

import pytest

from schnapp_table.companion.link import Update
from schnapp_table.companion.phone_view import scene, spoken
from schnapp_table.companion.site import PAGE
from schnapp_table.companion.words import page_words
from schnapp_table.datatypes.commands import Command
from schnapp_table.datatypes.state import PublicState
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.languages import LANGUAGES
from schnapp_table.remote import wire
from tests.present.samples import VIEWS
from tests.present.test_languages import shape

SCRIPTS = "".join(path.read_text("utf-8") for path in PAGE.glob("*.js"))


def test_there_is_every_word_that_the_page_asks_for():
    asked = set(re.findall(r'\bt\("([\w.]+)"', SCRIPTS))
    assert len(asked) > 50
    assert asked | {f"advice.{problem}" for problem in Problem} <= shape(page_words("en")).keys()


def test_the_page_can_send_every_command():
    assert not [kind for kind in get_args(Command) if f'"{kind.__name__}"' not in SCRIPTS]


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_the_oled_shows_crosses_the_socket_and_becomes_a_scene(language):
    for view in VIEWS.values():
        state = wire.decode(json.loads(json.dumps(wire.encode(view))))
        assert state == view
        update = Update(1, state, replace(PublicState(), options=state.options))
        assert scene(update, state, language)["headline"]
        assert all(spoken(update, language))
