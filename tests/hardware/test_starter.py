from collections import Counter

from hardware.starter.picture import CONFIG, Lead, leads
from schnapp_table.config.load import load_config
from schnapp_table.config.model import Config
from tests.hardware.reading import GUIDE, drawn, table


def test_the_starter_is_the_usual_table_with_one_reader_and_no_buzzer():
    assert load_config(CONFIG) == Config(readers=Config().readers[:1], buzzer=None)


def test_the_picture_has_the_pins_of_the_full_table():
    wires = {f"{name.lower()} rail": Lead("RC522", name) for name in ("SCK", "MOSI", "MISO", "RST")}
    wires |= {"centre1 select": Lead("RC522", "SDA"), "gnd rail": Lead("RC522", "GND")}
    wires |= {f"oled {name.lower()}": Lead("OLED", name) for name in ("VCC", "GND", "SDA", "SCL")}
    for seat in range(1, 5):
        for name in ("button", "LED"):
            wires[f"seat{seat} {name.lower()}"] = Lead("breadboard", f"{name} {seat}")
    # The Pi's second 3.3 V pin and one more ground stand in for the perfboard's rails.
    supplies = {Lead("RC522", "3.3V"): 17, Lead("breadboard", "GND rail"): 39}
    assert leads() == {lead: drawn("pi")[wire][1] for wire, lead in wires.items()} | supplies


def test_the_parts_list_has_a_lead_for_each_pin():
    to_breadboard = Counter(lead.part == "breadboard" for lead in leads())
    parts = {name: int(count) for count, name, *_ in table("The starter's parts", GUIDE)}
    assert parts["jumper lead, socket to plug"] == to_breadboard[True]
    assert parts["jumper lead, socket to socket"] == to_breadboard[False]
