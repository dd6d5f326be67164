"""`make compat` holds the page to the oldest browsers. This shows that it can fail."""

import os
import re
import subprocess
from pathlib import Path

import pytest

MODULES = Path(__file__).parents[2] / ".venv/compat/node_modules"
pytestmark = pytest.mark.skipif(not MODULES.exists(), reason="run `make compat` first")

SYNTAX = ["a?.b", "a ?? 1", "12_000", "a ||= 1", "/(?<=x)y/", "class { x = 1 }", "await a"]
APIS = [
    *("Object.hasOwn(a, 'b')", "a.replaceChildren()", "document.body.replaceChildren()"),
    *("[1].at(0)", "a.list.findLast(a)", "'x'.replaceAll('x', '')", "structuredClone(a)"),
    *("new ResizeObserver(a)", "navigator.wakeLock", "globalThis", "Promise.allSettled([])"),
    *("a.ariaLabel", "new Intl.ListFormat()", "h('dialog.wide')"),
]
STYLES = [
    *("a { inset: 0 }", "a { aspect-ratio: 1 }", "a { display: flex; gap: 1px }", "a { gap: 1px }"),
    *("a { width: min(1px, 2vw) }", "a { height: 1dvh }", "a { --c: rgb(0 0 0 / 5%) }"),
    *(":is(a) {}", "a:has(b) {}", "a:not(b, i) {}", "a { overflow: hidden auto }", "@layer a {}"),
    *("a { overflow-wrap: anywhere }", "@media (width > 1px) {}", "a { b { top: 0 } }"),
]


def script(expression):
    return f"export const f = {expression};"


def test_it_names_all_that_is_too_new_and_nothing_else(tmp_path):
    too_new = {f"syntax{n}.js": [script(each)] for n, each in enumerate(SYNTAX)} | {
        "apis.js": [f"export const f{n} = (a) => {each};" for n, each in enumerate(APIS)],
        "classic.js": ["var f = () => 1;"],
        "styles.css": STYLES,
        "page.html": ["<dialog></dialog>"],
    }
    fine = {
        "fine.js": [
            script("(a) => [a.round, [a].flat(), document.fullscreenEnabled /* optional */]")
        ],
        "fine.css": ["a { display: grid; gap: 1px; color: rgba(0, 0, 0, 0.5) }"],
    }
    for name, lines in (too_new | fine).items():
        (tmp_path / name).write_text("\n".join(lines))
    done = subprocess.run(
        ["node", Path(__file__).parent / "compat/check.js", tmp_path],
        env=os.environ | {"NODE_PATH": str(MODULES)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    named = re.findall(r"([\w.]+):(\d+): too new", done.stdout)
    assert {(too_new | fine)[name][int(line) - 1] for name, line in named} == {
        line for lines in too_new.values() for line in lines
    }
