"""The only place that knows gpiozero, mfrc522, luma.oled and pyserial."""

import sys
from types import ModuleType

# luma makes Pillow load FreeType, which takes 1.3 MB and is never used: the table draws its own
# letters. This makes Pillow go without it, as it does where it was built without.
sys.modules.setdefault("PIL._imagingft", None)  # type: ignore[arg-type]

# luma also imports its parts for text displays and other buses, of which we need none. They take
# 2 MB, and start four idle threads that reserve 290 MB of addresses. Empty modules stand in.
for _name in ("luma.core.virtual", "luma.core.bitmap_font", "luma.core.interface.serial"):
    _empty = ModuleType(_name)
    vars(_empty).update(__getattr__=lambda name: type(name, (), {}), __file__=None, __path__=[])
    sys.modules.setdefault(_name, _empty)
