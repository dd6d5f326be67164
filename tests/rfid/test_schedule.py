import pytest

from schnapp_table.rfid.inventory import CLEAN, Poll
from schnapp_table.rfid.schedule import choose
from schnapp_table.rfid.watch import AGREE, Watch

MS = 1000
NOW = 1000 * MS
ONE, TWO = b"\x04\x00\x00\x01", b"\x04\x00\x00\x02"


def watch(name, *latest, ago=0):
    """Two cards have long lain there. Its `latest` polls, 30 ms apart, end so many ms ago."""
    watched = Watch(name, rest=100 * MS)
    polls = [(ONE, TWO)] * 2 * AGREE + list(latest)
    for left, uids in zip(reversed(range(len(polls))), polls, strict=True):
        ended = NOW - (ago + 30 * left) * MS
        watched.note(Poll(CLEAN, uids, ended - 25 * MS, ended))
    return watched


@pytest.mark.parametrize(
    ("name", "latest", "first"),
    [
        ("seat1", [(ONE,)], "seat1"),  # it may be noise
        ("seat1", [(ONE,), (ONE,)], "seat2"),
        ("seat1", [(), ()], "seat1"),  # an empty pad is quickly polled
        ("centre1", [(ONE,), (ONE,)], "centre1"),
    ],
)
def test_in_the_deal_only_one_card_leaving_a_pad_gives_way_to_a_usual_poll(name, latest, first):
    assert choose([watch(name, *latest), watch("seat2", ago=140)], "pads", NOW)[1].name == first


@pytest.mark.parametrize(("lain", "next_poll"), [(300, 185), (600, 60), (900, 185)])
def test_a_new_card_in_the_centre_is_watched_closely_when_it_is_about_to_count(lain, next_poll):
    slot = Watch("centre1", rest=100 * MS)
    for ended in range(NOW - lain * MS, NOW + 1, 30 * MS):
        slot.note(Poll(CLEAN, (ONE,), ended, ended))
    assert choose([slot], "centre", NOW)[0] == NOW + next_poll * MS
