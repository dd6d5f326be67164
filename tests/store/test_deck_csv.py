import pytest

from schnapp_table.errors import InputError
from schnapp_table.rules.cards import DECK, name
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
    "our own": deck_csv.text(TAGS),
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
    "listed twice": deck_csv.text(TAGS) * 2,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_deck_is_read_as_people_save_it(read, form, encoding):
    assert read(FORMS[form].replace("\n", "\r\n"), encoding) == TAGS


def with_third_line(line):
    lines = deck_csv.text(TAGS).split("\n")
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
        ("feuer-maus,04:01:02", "line 3: '04:01:02' is not a UID"),
        ("feuer-maus,O4:01:02:03", "line 3: 'O4:01:02:03' is not a UID"),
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
