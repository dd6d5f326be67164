"""What else turns up on a Pico's serial port."""

from hypothesis import strategies as st

from schnapp_table.protocol import MAX_LINE, TO_HOST, TO_HUB, frame

HEARD = (
    b"AT\r",
    b"ATE0 V1 X4 &C1\r\nAT+GCAP\r",
    b"\x7e\x00\x78\xf0\x7e",  # ModemManager's probe for a Qualcomm modem
    b'MicroPython v1.29.0; Raspberry Pi Pico with RP2040\r\nType "help()" for more.\r\n>>> ',
    b'Traceback (most recent call last):\r\n  File "main.py", line 1\r\nMemoryError:\r\n>>> ',
    b">>> " + frame(TO_HUB, "hello 5"),
    frame(TO_HUB, "ask 900 7 0 centre 32")[:17],
    frame(TO_HOST, "state 900 880 0 1 down,870,5")[:23],
    b"#!" + b"9" * MAX_LINE[TO_HOST],
)
_KINDS = ["hello", "setup", "ask", "bye", "hub", "state", "refuse", ""]
_WORDS = ["", "0", "1", "-1", "900", "9" * 30, "x", "centre", "spi,2,3,4,5,1000000", "times,100,10"]
_WORDS += [
    "seat,5,99,1",
    "seat,-1,1,1",
    "reader,seat5,6,7",
    "down,3,9",
    "seat5,1,3,92,zz,1,1",
    ",,,",
]

_nonsense = st.builds(
    lambda mark, kind, stamp, words: b"\n" + frame(mark, " ".join([kind, stamp, *words])),
    st.sampled_from([TO_HUB, TO_HOST]),
    st.sampled_from(_KINDS),
    st.sampled_from(_WORDS[:7]),
    st.lists(st.sampled_from(_WORDS), max_size=5),
)
junk = st.binary(max_size=200) | st.sampled_from(HEARD) | _nonsense
