"""Every byte that reaches a page, and every spoken line, keeps the hidden cards hidden."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from schnapp_table.datatypes import commands
from schnapp_table.remote import wire
from schnapp_table.rules.game import Game
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.rules.log import Shown
from tests.scenarios.kitchen import HANDS, PILE

FIRST_ROUND = {
    1: "feuer-fuchs feuer-habicht feuer-gnom",
    2: "luft-fee luft-pulp wasser-maus",
    3: "erde-kobold wasser-made luft-habicht",
}
# The cards that reach the centre are the same as with HANDS.
OTHER_HANDS = {
    1: "feuer-made erde-maus feuer-pulp",
    2: "wasser-pulp luft-kobold erde-made",
    3: "luft-gnom erde-fee luft-maus",
}
RECORDS = ["/scores.json", "/games.json", "/rounds.csv", "/backup.zip", "/deck.csv", "/"] + [
    f"/round.{kind}?game=1&round={number}" for kind in ("json", "txt") for number in (1, 2)
]


def hidden(hands):
    cards = {parse_card(name) for hand in hands.values() for name in hand.split()}
    return cards - {parse_card(name) for name in ("feuer-made", "erde-made", "luft-maus")}


def named_in(data):
    text = data.decode(errors="replace").lower()
    spellings = {card: (str(card), card.title("en"), card.title("de")) for card in DECK}
    return {card for card in DECK if any(each.lower() in text for each in spellings[card])}


def logged(backup, folder):
    """All of a backup but the deck, which names every card and tells of no hand."""
    with zipfile.ZipFile(io.BytesIO(backup)) as files:
        assert files.namelist() == ["table.db", "deck.csv"]
        path = folder / "copy.db"
        path.write_bytes(files.read("table.db"))
    with closing(sqlite3.connect(path)) as stored:
        entries = [entry for (entry,) in stored.execute("SELECT entry FROM log")]
        ((kept,),) = stored.execute("SELECT memory FROM kept")
    assert not named_in(path.read_bytes().replace(kept.encode(), b"")) - named_in(
        "".join(entries).encode()
    )
    return "\n".join(entries).encode()


def fetch_all(house, phone):
    found = []
    for path in RECORDS:
        body = phone.get(path).body
        found.append(logged(body, house.folder) if path == "/backup.zip" else body)
    del found[RECORDS.index("/deck.csv")]
    return found


def first_round(kitchen):
    kitchen.start()
    for seat, text in FIRST_ROUND.items():
        kitchen.show(seat, text, 0.8)
    kitchen.lay(PILE)
    kitchen.press(3)
    kitchen.knock_and_push()
    assert kitchen.verdict


def second_round_under_way(house, hands):
    """Gives a phone for each language, which have seen all of it."""
    kitchen = house.kitchen
    house.obeys(commands.SetOption("voice", "all"))
    phones = [house.phone().open(), house.phone().open()]
    phones[1].socket.send('{"language": "de"}')
    phones[1].sees(lambda scene: scene["language"] == "de")
    step = house.table.step

    def watched_step():
        before = house.table.state
        step()
        if house.table.state.version != before.version:
            for phone in phones:
                phone.catch_up(house.table)

    house.table.step = watched_step
    first_round(kitchen)
    kitchen.gather()
    kitchen.wait(3)
    kitchen.press(1)
    for seat, text in hands.items():
        kitchen.show(seat, text, 0.8)
    kitchen.lay(PILE)
    kitchen.press(1)
    kitchen.put(hands[3].split()[0], "seat1", then=5)  # a hidden card at the wrong seat
    kitchen.lift(hands[3].split()[0], then=3)
    kitchen.swap("erde-made", "erde-pulp", then=4)
    kitchen.swap("luft-maus", "luft-fuchs", then=4)
    kitchen.swap("feuer-made", "erde-made", then=4)
    kitchen.press(2, then=1)
    assert house.table.state.game.knocker == 2
    return phones


def test_rounds_that_differ_only_in_hidden_cards_reach_the_page_as_the_same_bytes(houses):
    def trace(hands):
        house = houses()
        phones = second_round_under_way(house, hands)
        live = b"".join(b"".join(phone.received) for phone in phones)
        records = fetch_all(house, phones[0])
        said = [*phones[0].said, *phones[1].said, *(e["text"] for e in house.kitchen.told("say"))]
        everything = b"".join([live, *records, *map(str.encode, said)])
        assert not named_in(everything) & hidden(hands)
        # The search does find cards, in each kind of thing that is searched.
        assert all(named_in(part) for part in (live, records[3], " ".join(said).encode()))
        dates = rb'"started": ?\d+|\d{4}-\d\d-\d\d \d\d:\d\d|(?m:^[\d.]+ )'
        last_scenes = [phone.scene | {"version": None} for phone in phones]
        return last_scenes, said, [re.sub(dates, b"", body) for body in records]

    for these, those in zip(trace(HANDS), trace(OTHER_HANDS), strict=True):
        for this, that in zip(these, those, strict=True):
            assert this == that


def show_hands(house):
    assert house.table.state.game.called == (1, 2, 3), house.table.state
    for seat, kept in (
        (1, "feuer-maus luft-wiesel erde-made"),
        (2, "wasser-fee wasser-gnom erde-pulp"),
        (3, "erde-habicht erde-schlange luft-fuchs"),
    ):
        for name in kept.split():
            house.kitchen.passes(name, f"seat{seat}", 1.0)
    house.kitchen.wait(4)


@pytest.mark.parametrize("then", [None, commands.DealAgain(), commands.NewGame()], ids=str)
def test_a_round_whose_verdict_was_undone_is_secret_again(house, then):
    phone, _ = second_round_under_way(house, HANDS)
    house.kitchen.knock_and_push()
    show_hands(house)
    assert hidden(HANDS) <= named_in(phone.get("/round.json?game=1&round=2").body)
    house.obeys(commands.Undo())
    if then:
        house.obeys(then)
    phone.received.clear()
    phone.open().catch_up(house.table)
    assert not named_in(b"".join([*phone.received, *fetch_all(house, phone)])) & hidden(HANDS)


def test_a_verdict_that_is_changed_during_the_next_deal_brings_none_of_that_deal_along(house):
    kitchen, phone = house.kitchen, house.phone()
    first_round(kitchen)
    kitchen.gather()
    kitchen.wait(3)
    kitchen.press(1)
    kitchen.show(1, HANDS[1], 0.8)
    house.obeys(commands.SayWhoPays((1,)))
    found = fetch_all(house, phone)
    assert b'"losers":[{"seat":1}]' in found[1] and named_in(found[3])
    assert not named_in(b"".join(found)) & hidden(HANDS)


@pytest.mark.parametrize("secret", [Game(), Shown(1, frozenset(DECK[:3])), (Game(),)], ids=repr)
def test_only_public_types_can_cross_the_socket(secret):
    with pytest.raises(KeyError, match="not public"):
        wire.encode(secret)
