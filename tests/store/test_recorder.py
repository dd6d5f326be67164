from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Edge, Sighting, Tag
from schnapp_table.datatypes.memory import Memory, NewDeck
from schnapp_table.rules import log
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store.recorder import ROUND_LIMIT, Recorder

TAGS = tagged_deck(0)
MADE = TAGS[DECK[0]]


def hears(reader, at, *tags, sure=True):
    return [Sighting(reader, at, tags, settled=sure, sure=sure)]


def notes(recordings):
    return [line for recording in recordings for line in recording.text.splitlines()]


def test_notes_wait_for_a_write_of_the_log():
    recorder = Recorder(Config(), Memory(deck=TAGS), now=100)
    assert recorder.record(101, hears("seat1", 101), [Edge(2, 100.9, True)], []) == []
    assert recorder.record(102, hears("seat1", 102, Tag(MADE, 101.8, 102)), [], []) == []
    assert recorder.record(103, hears("seat1", 103, Tag(MADE, 101.8, 103)), [], []) == []
    assert notes(recorder.record(103.2, hears("seat1", 103.2), [], [log.Join(2)])) == [
        "0.000 boot",
        "0.900 down 2",
        "1.800 on feuer-made seat1",
        "3.100 off feuer-made seat1",
        "3.200 logged",
    ]


def test_a_deal_begins_with_all_that_the_readers_hear_but_no_foreign_uid():
    recorder = Recorder(Config(), Memory(), now=0)
    phone = Tag(bytes.fromhex("08c0ffee"), 1, 2)
    recorder.record(2, hears("seat1", 2, Tag(MADE, 1, 2), phone), [], [NewDeck(TAGS)])
    assert notes(recorder.record(5, hears("centre2", 5, sure=False), [], [log.BeginDeal()])) == [
        "5.000 deal",
        "5.000 fail centre2",
        "5.000 on feuer-made seat1",
        "5.000 on foreign seat1",
        "5.000 logged",
    ]


def test_the_last_rounds_cards_are_no_part_of_the_deal():
    recorder = Recorder(Config(), Memory(deck=TAGS), now=0)
    recorder.record(3, hears("seat1", 3, Tag(MADE, 1, 3)), [], [log.DealAgain()])
    new = hears("seat2", 5, Tag(TAGS[DECK[1]], 4, 5))
    begun = recorder.record(5, new, [], [log.BeginDeal(), log.Dealt(frozenset())])
    assert notes(begun)[:3] == ["5.000 deal", "5.000 on feuer-maus seat2", "5.000 dealt"]


def test_a_round_has_a_size_limit_and_the_next_is_recorded_again():
    recorder = Recorder(Config(), Memory(deck=TAGS), now=0)
    edges = [Edge(1, n, n % 2 == 0) for n in range(ROUND_LIMIT // 10)]
    (recording,) = recorder.record(9000, [], edges, [log.Join(1)])
    assert ROUND_LIMIT - 20 < len(recording.text) <= ROUND_LIMIT
    assert recorder.record(9001, [], edges, [log.Join(2)]) == []
    assert notes(recorder.record(9002, [], [], [log.BeginDeal()]))[0] == "9002.000 deal"
