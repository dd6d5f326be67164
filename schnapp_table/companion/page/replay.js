// A finished round, move by move, with all hands open.

import { h, put } from "./dom.js";
import { booksOf, record } from "./link.js";
import { downloadButton } from "./menu.js";
import { card, icon, withIcon } from "./pieces.js";
import { hand, verdict } from "./verdict.js";
import { dialect, t } from "./words.js";

const PACE = 1800; // ms for each move

export function replayView(game, round) {
  const stage = h(".stage", h("p.aside", t("scores.loading")));
  const slider = h("input", { type: "range", min: 0, value: 0, "aria-label": t("replay.move") });
  const control = (name, onclick) => h("button", { "aria-label": t(`replay.${name}`), onclick }, icon(name));
  const play = control("play", () => (timer ? pause() : start()));
  const controls = h(".controls", { hidden: true },
    control("back", () => step(-1)), play, control("next", () => step(1)), slider);
  const element = h(".replay",
    h("a.up", { href: "#scores" }, withIcon("back", t("replay.title", { game, round }))), controls, stage);
  let played = null;
  let timer = null;
  let loadedFor = null;

  function show(index) {
    slider.value = index;
    const frame = played.frames[slider.value];
    put(stage, frame
      ? [
          h("h2", frame.text),
          h(".pile", frame.pile.map((name) => card(name, frame.fresh.includes(name) ? "fresh" : ""))),
          h("ul.hands", frame.hands.map((player) => hand({ ...player, fresh: frame.fresh }))),
        ]
      : [h("h2", played.verdict.headline), verdict(played.verdict)],
      h(".row", downloadButton("round.txt", t("replay.script"), { game, round })));
    if (!frame) pause();
  }
  function step(by) {
    pause();
    show(Number(slider.value) + by);
  }
  function start() {
    show(slider.value === slider.max ? 0 : Number(slider.value) + 1);
    if (slider.value === slider.max) return;
    timer = setInterval(() => show(Number(slider.value) + 1), PACE);
    put(play, icon("pause"));
  }
  function pause() {
    timer = clearInterval(timer);
    put(play, icon("play"));
  }
  slider.addEventListener("input", () => step(0));

  /** Loaded again when the books change, since this verdict may have been undone or overruled. */
  async function update(scene) {
    if (loadedFor === booksOf(scene)) return;
    const mine = (loadedFor = booksOf(scene));
    try {
      const told = await (await record("round.json", { game, round, language: dialect })).json();
      if (mine !== loadedFor) return;
      played = told;
      slider.max = played.frames.length;
      controls.hidden = false;
      show(slider.value);
    } catch (error) {
      pause();
      controls.hidden = true;
      put(stage, h("p.aside", t(error.message === "missing" ? "outcome.missing" : "outcome.away")));
    }
  }
  return { element, update, close: pause };
}
