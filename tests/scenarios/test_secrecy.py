"""Two rounds that differ only in hidden cards look and sound the same until the verdict."""

from dataclasses import replace

import pytest

from schnapp_table.config.model import Config
from tests.scenarios.kitchen import HANDS

# The cards that reach the centre are the same. Here seat 2's first swap makes no Schnapp.
OTHER_HANDS = {
    1: "feuer-made feuer-maus feuer-pulp",
    2: "wasser-fee luft-kobold erde-made",
    3: "luft-gnom erde-fee luft-maus",
}


def trace(kitchen, hands, fast):
    seen = []
    talkative = replace(Config(), voice="all")
    table = kitchen(
        config=talkative, fast=fast, on_picture=lambda picture: seen.append(picture.tobytes())
    )
    outputs = [None]
    step = table.table.step

    def watched_step():
        step()
        if (output := (table.table.leds, table.table.buzzing)) != outputs[-1]:
            outputs.append(output)

    table.table.step = watched_step
    table.deal(hands)
    table.put(hands[3].split()[0], "seat1", then=5)  # a hidden card at the wrong seat
    table.lift(hands[3].split()[0], then=3)
    table.hold(1)
    table.swap("erde-made", "wasser-element", then=2)
    table.swap("wasser-fee", "luft-fuchs", then=4)
    table.press(1, then=3)
    table.swap("luft-fuchs", "wasser-fee", then=0.3)
    table.swap("wasser-element", "erde-made")
    table.swap("luft-maus", "erde-pulp", then=4)
    table.knock_and_push()
    table.show(1, hands[1])
    table.show(3, hands[3].split()[0])
    table.wait(4)
    told = [{**event, "t": event["t"] if fast else None} for event in table.events]
    assert table.called == [2, 3] and len(table.told("hint")) >= 2
    assert any("Water Element" in told["text"] for told in table.told("say"))
    return seen, outputs, told


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
def test_hidden_cards_change_nothing_that_can_be_seen_or_heard(kitchen, fast):
    assert trace(kitchen, HANDS, fast) == trace(kitchen, OTHER_HANDS, fast)
