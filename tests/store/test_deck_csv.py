from functools import reduce
from operator import xor
from random import Random

import pytest

from schnapp_table.datatypes.memory import as_csv
from schnapp_table.errors import InputError
from schnapp_table.rules.cards import name
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import deck_csv

TAGS = tagged_deck(0) | {
    DECK[1]: bytes.fromhex("04123456789080"),  # all digits
    DECK[2]: bytes.fromhex("1234E567"),  # like a float
    DECK[3]: bytes.fromhex("0102030405060708090a"),
}


def rows(form):
    return "".join(form(card, uid) + "\n" for card, uid in TAGS.items())


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "deck.csv").write_bytes(text.encode(encoding))
        return deck_csv.read(tmp_path / "deck.csv")

    return read


FORMS = {
    "our own": as_csv(TAGS),
    "no heading": rows(lambda c, u: f"{c},{u.hex()}"),
    "German Excel": "sep=;\nUnser Deck, 2026;\n;\nKarte;UID\n"
    + rows(lambda c, u: f"{c.title('de')};{u.hex(' ').upper()}\n;"),
    "English, UID first": rows(lambda c, u: f'"{u.hex("-")}" , "{c.title("en").upper()}"'),
    "tabs": rows(lambda c, u: f"{c}\t0x{u.hex()}"),
    "kept as text": rows(lambda c, u: f'{c},="{u.hex()}"'),
    "suit and rank": "Nr;Farbe;Wert;Tag\n"
    + rows(lambda c, u: f"{c.rank};{name(c.suit, 'de')};{name(c.rank, 'en')};'{u.hex()}"),
    "a phone app": "Date,Serial number,Type,Note\n"
    + rows(lambda c, u: f"20261224,{u.hex(':')},NTAG213,{c.title('en')}")
    + "44 tags\n",
    "labels": rows(lambda c, u: f"{c},{('ID: ', 'Card UID:', 'UID ')[c.rank % 3]}{u.hex(':')}"),
    "typed, with notes": "Made for the fair; 2026\n" * 9
    + rows(lambda c, u: f"{c},{u.hex()}" + ", new, good" * (c.rank % 3)),
    "labels and spaces": "Card,UID (7 bytes),Old\n"
    + rows(lambda c, u: f"{c},Serial number: {u.hex(' ')},{u[::-1].hex()}"),
    "decimal commas": rows(lambda c, u: f"0,5;{c};{u.hex()}"),
    "listed twice": as_csv(TAGS) * 2,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_deck_is_read_as_people_save_it(read, form):
    assert read(FORMS[form].replace("\n", "\r\n"), "utf-16") == TAGS


def with_third_line(line):
    lines = as_csv(TAGS).split("\n")
    return "\n".join([*lines[:2], line, *lines[3:]])


@pytest.mark.parametrize(
    "uid",
    [
        "4123456789080",
        "4.12346E+12",
        '"4,12E+12"',
        "4123456789080.00",
        "123456.00",
        "1.23E+45",
        '"4,123,456,789,080"',
        "4.123.456.789.080",
        "12345678901234500000",
    ],
)
def test_a_uid_that_became_a_number_is_named_as_that(read, uid):
    with pytest.raises(InputError, match=r"line 3: .*feuer-maus.*turned it into a number"):
        read(with_third_line(f"feuer-maus,{uid}"))


def test_even_if_every_uid_became_one(read):
    with pytest.raises(InputError, match=r"line 1: .*turned it into a number"):
        read(rows(lambda card, uid: f"{card};4,12E+12"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("feuer-mauss,04:01:02:03", "line 3: 'feuer-mauss' is not a card; did you mean feuer-maus"),
        (",04:01:02:03", "line 3: this UID has no card"),
        ("feuer-maus,", "line 3: feuer-maus has no UID"),
        ("feuer-maus,04:01:02", "line 3: .*'04:01:02': that is not a UID"),
        ("feuer-maus,O4:01:02:03", "line 3: .*'O4:01:02:03': that is not a UID"),
        ("feuer-made,04:01:02:03", "line 3: feuer-made has another UID in line 2"),
        (f"feuer-maus,{TAGS[DECK[0]].hex()}", "line 3: .* same UID as feuer-made in line 2"),
        ("", "a deck has 44 cards; it lacks feuer-maus$"),
    ],
)
def test_a_mistake_is_named(read, line, message):
    with pytest.raises(InputError, match=message):
        read(with_third_line(line))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no line has a card and a UID"),
        (rows(lambda c, u: f"{c},{u.hex()},{u[::-1].hex()}"), "several columns"),
        (rows(lambda c, u: f"{c},later"), "no column holds the UIDs"),
        ("," * 100_001, "limit of 100,000 bytes"),
    ],
    ids=["empty", "two columns", "no UIDs", "huge"],
)
def test_a_file_that_is_no_deck(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


# UIDs from other tools

NTAGS = tagged_deck(0)
CLASSICS = {card: bytes([0x10 + n]) + Random(n).randbytes(3) for n, card in enumerate(DECK)}


def checked(four):
    return four + bytes([reduce(xor, four)])


def cut(uid):
    return b"\x88" + uid[:3]


def column(deck, form):
    return "card,uid\n" + "".join(f'{card},"{form(uid)}"\n' for card, uid in deck.items())


CONVERTED = {
    "reversed": (NTAGS, lambda u: u[::-1].hex(":")),
    "one number": (NTAGS, int.from_bytes),
    "one number, reversed": (NTAGS, lambda u: int.from_bytes(u, "little")),
    "padded to 20 digits": (NTAGS, lambda u: f"{int.from_bytes(u):020}"),
    "a Python list": (NTAGS, list),
    "with the cascade tag": (NTAGS, lambda u: "88" + u.hex()),
    "as sent": (NTAGS, lambda u: (checked(cut(u)) + checked(u[3:])).hex(" ")),
    "SimpleMFRC522": (CLASSICS, lambda u: int.from_bytes(checked(u))),
    "with a check byte": (CLASSICS, lambda u: checked(u).hex()),
}


@pytest.mark.parametrize("tool", CONVERTED)
def test_what_is_certain_is_converted_and_said(tmp_path, tool):
    deck, form = CONVERTED[tool]
    (tmp_path / "deck.csv").write_text(column(deck, form))
    told = []
    assert deck_csv.read(tmp_path / "deck.csv", told.append) == deck
    assert f"{form(deck[DECK[0]])} is {deck[DECK[0]].hex(':').upper()}" in told[0]


REFUSED = {
    "cut": (lambda u: "0x" + cut(u).hex(), "only a part"),
    "cut and reversed": (lambda u: cut(u)[::-1].hex(), "only a part"),
    "cut, with a check byte": (lambda u: list(checked(cut(u))), "only a part"),
    "SimpleMFRC522": (lambda u: int.from_bytes(checked(cut(u))), "only a part"),
    "the first four": (lambda u: u[:4].hex(), "only a part"),
    "the first four, reversed": (lambda u: u[3::-1].hex(), "only a part"),
    "ten digits": (lambda u: f"{int.from_bytes(u[:4], 'little'):010}", "USB reader"),
    "eight digits": (lambda u: f"{int.from_bytes(u[:3], 'little'):08}", "USB reader"),
    "fourteen digits": (lambda u: f"{int.from_bytes(u[:5]):014}", "USB reader"),
    "one number, rounded": (lambda u: int.from_bytes(u) // 10 * 10, "spreadsheet"),
}


@pytest.mark.parametrize("tool", REFUSED)
def test_uids_that_cannot_work_are_refused_by_their_pattern(read, tool):
    form, pattern = REFUSED[tool]
    with pytest.raises(InputError, match=f"line 2: the UID of feuer-made .*{pattern}"):
        read(column(NTAGS, form))


@pytest.mark.parametrize(
    ("uid", "pattern"),
    [
        ("08:24:5B:C7", "random UID"),
        ("88:04:24:5B", "only a part"),
        ("80:61:6F:B2:1C:5A:04", "reversed.*write 04:5A:1C:B2:6F:61:80"),
        ("2988202500", "USB reader"),
    ],
)
def test_one_such_uid_among_good_ones_is_found(read, uid, pattern):
    with pytest.raises(InputError, match=f"line 3: the UID of feuer-maus .*{pattern}"):
        read(column(NTAGS, lambda u: uid if u == NTAGS[DECK[1]] else u.hex()))


def test_a_mistyped_decimal_id_is_found_by_its_check_byte(read):
    typed = column(CLASSICS, lambda u: int.from_bytes(checked(u)) + (u == CLASSICS[DECK[1]]))
    with pytest.raises(InputError, match=r"line 3: .*not a whole UID"):
        read(typed)


@pytest.mark.parametrize(
    "deck",
    [
        CLASSICS,
        {card: uid[:6] + b"\x04" for card, uid in NTAGS.items()},
        {card: b"\x1d" + uid[1:6] + b"\x04" for card, uid in NTAGS.items()},
        {card: Random(n).randbytes(7) for n, card in enumerate(DECK)},
        {card: bytes.fromhex(f"04{n:02}1234567880") for n, card in enumerate(DECK)},
    ],
    ids=["4 bytes", "04 at both ends", "another maker", "unknown makers", "no letters"],
)
def test_real_uids_that_only_resemble_a_pattern_stay_as_they_are(read, deck):
    assert read(as_csv(deck)) == read(column(deck, bytes.hex)) == deck


def test_the_backup_is_never_converted(tmp_path):
    deck = {card: uid[::-1] for card, uid in NTAGS.items()} | {DECK[0]: b"\x08abc"}
    (tmp_path / "backup.csv").write_text(as_csv(deck))
    assert deck_csv.read_as_written(tmp_path / "backup.csv") == deck
