import json

import pytest
from websockets import ConnectionClosed, InvalidStatus

from schnapp_table.companion.pairings import MAX_DEVICES, Pairings
from schnapp_table.datatypes.commands import ForgetPhones
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import PairingScreen
from schnapp_table.remote import pairing

PRIVATE = [
    *("/live", "/paired", "/unpair", "/scores.json", "/games.json", "/round.json?game=1&round=1"),
    *("/round.txt?game=1&round=1", "/deck.csv", "/rounds.csv", "/backup.zip"),
]


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def is_thrown_out(phone):
    with pytest.raises(ConnectionClosed) as closed:
        phone.sees(lambda scene: False)
    return closed.value.rcvd.code == 4401 and phone.get("/paired").status == 401


def test_a_device_that_is_not_paired_gets_the_pairing_page_and_nothing_else(house):
    stranger = house.phone(paired=False)
    for stranger.cookie in ("", "schnapp-device=guess", "schnapp-device="):
        front = stranger.get("/")
        assert front.status == 200 and b"pair.js" in front.body
        assert {stranger.get(path).status for path in PRIVATE} == {401}
        with pytest.raises(InvalidStatus):
            stranger.open()


def test_the_code_from_the_menu_pairs_one_device(house):
    house.kitchen.menu(Item.PHONES, Item.PAIR_PHONE)
    screen = house.table.state.overlay
    assert screen == PairingScreen(screen.code, f"http://127.0.0.1:{house.port}/")
    first, second = house.phone(paired=False), house.phone(paired=False)
    assert first.pair(wrong(screen.code)) == "refused"
    assert first.pair(screen.code) == "done"
    assert second.pair(screen.code) == "no_code"
    assert house.table.state.overlay is None
    assert first.open().scene["stage"] == "lobby" and second.get("/paired").status == 401


def test_the_code_is_sent_to_no_page_and_is_not_spoken(house):
    phone = house.phone().open()
    assert phone.send("PairPhone") == "done"
    phone.sees(lambda scene: scene["mode"])
    code = house.table.state.overlay.code
    assert phone.said and code.encode() not in b"".join(phone.received)
    assert code not in json.dumps(house.kitchen.events)
    assert phone.send("StopMode") == "done"
    assert house.phone(paired=False).pair(code) == "no_code"


def test_guesses_are_limited(house):
    guesser, code = house.phone(paired=False), house.show_code()
    answers = [guesser.pair(wrong(code)) for _ in range(pairing.GUESSES)]
    assert answers == ["refused"] * (pairing.GUESSES - 1) + ["no_code"]
    assert guesser.pair(code) == "no_code" and house.table.state.overlay is None


@pytest.mark.parametrize("ending", ["time", "button"])
def test_a_code_ends(house, ending):
    code = house.show_code()
    house.kitchen.wait(pairing.LIFETIME - 1)
    assert house.table.state.overlay.code == code
    house.kitchen.wait(1) if ending == "time" else house.kitchen.press(1, then=0.1)
    assert house.table.state.overlay is None
    assert house.phone(paired=False).pair(code) == "no_code"


def test_a_pairing_survives_a_restart_and_its_token_is_not_on_disk(house):
    phone = house.phone()
    house.stop_companion()
    assert house.show_code() and house.table.state.overlay.address == ""
    house.start_companion()
    assert phone.open().scene
    phone.hang_up()
    assert phone.cookie.partition("=")[2] not in next(house.folder.glob("pairings/*")).read_text()


def test_forgetting_the_phones_throws_open_pages_out(house):
    phone = house.phone().open()
    house.kitchen.menu(Item.PHONES, Item.FORGET_PHONES, Item.YES)
    assert is_thrown_out(phone)
    assert house.phone().open().scene


def test_phones_are_forgotten_also_while_the_companion_is_not_running(house):
    phone = house.phone()
    house.stop_companion()
    house.obeys(ForgetPhones())
    house.start_companion()
    house.until(lambda: phone.get("/paired").status == 401)
    assert pairing.Epoch(house.state).word  # so they stay forgotten after the table's restart


def test_a_device_can_unpair_itself_alone(house):
    leaving, staying = house.phone().open(), house.phone()
    assert leaving.get("/unpair").status == 400  # as from a link on another site
    assert leaving.get("/unpair", Unpair="yes").status == 200
    assert is_thrown_out(leaving) and staying.get("/paired").status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "evil.example@127.0.0.1"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_foreign_hosts_and_origins_are_refused(house, headers):
    phone = house.phone()
    assert {phone.get(path, **headers).status for path in ("/", "/pair", *PRIVATE)} == {403}


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b"[" * 9000, b'{"devices": 3}'])
def test_a_broken_file_of_pairings_lets_nobody_in(tmp_path, content, caplog):
    (tmp_path / "pairings.json").write_bytes(content)
    pairings = Pairings(tmp_path)
    assert not pairings.knows("") and "must pair again" in caplog.text
    token = pairings.add()
    assert Pairings(tmp_path).knows(token)


def test_a_pass_is_good_once_for_a_short_time_and_ends_with_its_device(tmp_path, monkeypatch):
    pairings = Pairings(tmp_path)
    token = pairings.add()
    replaced, given = pairings.give_pass(token), pairings.give_pass(token)
    tried = ("", token, replaced, given, given)
    assert [pairings.use_pass(word) for word in tried] == ["", "", "", token, ""]
    given = pairings.give_pass(token)
    pairings.follow("forgotten")
    assert not pairings.use_pass(given)
    monkeypatch.setattr("schnapp_table.companion.pairings.PASS_LIFETIME", 0)
    assert not pairings.use_pass(pairings.give_pass(pairings.add()))


def test_the_policy_names_websockets_since_an_old_safari_does_not_count_them_as_self(house):
    policy = house.phone().get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'; connect-src 'self' ws: wss:;" in policy


def test_the_first_device_makes_way(tmp_path):
    pairings = Pairings(tmp_path)
    first, *others = [pairings.add() for _ in range(MAX_DEVICES + 1)]
    reloaded = Pairings(tmp_path)
    assert not reloaded.knows(first) and all(map(reloaded.knows, others))
