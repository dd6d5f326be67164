"""Every part that the table can watch, with what is wrong with it and what to check."""

from collections.abc import Callable, Sequence

from schnapp_table.companion.words import word
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import PublicState
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.remote.wire import Message


def health(
    state: PublicState,
    readers: Sequence[tuple[str, str | None]],
    language: str,
    trouble_text: Callable[[Trouble], str],
) -> list[Message]:
    def part(kind: str, number: object, reader: str | None, seat: int | None) -> Message:
        found = next((t for t in state.troubles if (t.part, t.seat) == (reader, seat)), None)
        return {
            "name": word(language, f"health.{kind}", number=number),
            "trouble": found and trouble_text(found),
            "advice": found and word(language, f"advice.{found.problem}"),
        }

    def hub_part(hub: str) -> Message:
        number = hub.removeprefix("hub")
        silent = {t.part for t in state.troubles if t.problem is Problem.READER_SILENT}
        is_away = all(reader in silent for reader, on in readers if on == hub)
        return {
            "name": word(language, "health.hub", number=number),
            "trouble": word(language, "health.hub_silent", number=number) if is_away else None,
            "advice": word(language, "advice.hub_silent") if is_away else None,
        }

    return [
        *map(hub_part, sorted({hub for _, hub in readers if hub})),
        *(
            part("slot", name.removeprefix("centre"), name, None)
            if name in CENTRE
            else part("pad", name.removeprefix("seat"), name, None)
            for name, _ in readers
        ),
        *(part("button", seat, None, seat) for seat in state.seats),
        part("disk", None, None, None),
    ]
