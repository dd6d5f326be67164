"""The table's events in words, for `simulate` and for the log of `run`."""

import json
from collections.abc import Mapping
from typing import Any


def describe(event: Mapping[str, Any]) -> str:
    """One line. Only a verdict names cards. Speech gets none: it only repeats."""
    match event["event"]:
        case "say":
            return ""
        case "swap":
            return f"seat {event['seat']} swaps {'one' if len(event['gave']) == 1 else 'three'}"
        case "push":
            return f"seat {event['seat']} pushes{' without a press' * event['inferred']}"
        case "knock":
            return f"seat {event['seat']} knocks"
        case "new-pile":
            return "a new pile"
        case "show":
            return "to show: " + ", ".join(f"seat {seat}" for seat in event["seats"])
        case "turn":
            return f"seat {event['seat']} to move"
        case "hint":
            return f"hint: {event['text']}"
        case "undo":
            return f"taken back: {event['what']}"
        case "winner":
            return f"seat {event['seat']} wins the pot of {event['pot']}"
        case "verdict":
            return "; ".join(verdict_lines(event))
    rest = {key: value for key, value in event.items() if key not in ("t", "event")}
    return f"{event['event']}: {json.dumps(rest, ensure_ascii=False)}"


def verdict_lines(event: Mapping[str, Any]) -> list[str]:
    lines = [f"round {event['round']} ends ({event['reason']}), pot {event['pot']}"]
    for seat, stakes in event["stakes"].items():
        hand = " ".join(event["hands"].get(seat, ()))
        hand += f" ({points})" if (points := event.get("points", {}).get(seat)) else ""
        standing = f"has {stakes}" if stakes else "swims"
        if int(seat) in event["out"]:
            standing = "is out"
        if int(seat) in event["losers"]:
            standing = f"loses and {standing}"
        lines.append(f"seat {seat} {standing}" + (f": {hand}" if hand else ""))
    return lines
