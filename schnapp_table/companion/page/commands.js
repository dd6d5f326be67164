// Sending commands, and the sheet that asks before one. A command names the version of the table
// that the person was looking at, and the table refuses it if it has moved on since.

import { h } from "./dom.js";
import { ask } from "./link.js";
import { closeSheet, isSheetOpen, openSheet } from "./sheet.js";
import { ignoreSecondTap } from "./taps.js";
import { t } from "./words.js";

const NEXT_SCENE = 2000; // ms for which a command that is sent again waits for it

let scene = null;
const onScene = [];
let versionInSheet = null;
let toastTimer;

export function follow(latest) {
  if (scene && latest.restores.length > scene.restores.length) toast(t(latest.restores.slice(-1)[0] ? "restore.done" : "restore.failed"));
  scene = latest;
  for (const wake of onScene.splice(0)) wake();
}

export const isOffered = (command) => scene.offered.includes(command);

/** With `insist`, it is sent again if others came first, for as long as the stage is the same. */
export async function send(command, fields = {}, { insist } = {}) {
  const { stage } = scene;
  let version = isSheetOpen() ? versionInSheet : scene.version;
  closeSheet();
  ignoreSecondTap();
  let outcome = await ask({ command, fields, version });
  while (insist && outcome === "stale" && (await movesOnFrom(version)) && scene.stage === stage) {
    version = scene.version;
    outcome = await ask({ command, fields, version });
  }
  if (outcome !== "done") toast(t(`outcome.${outcome}`));
  return outcome === "done";
}

function movesOnFrom(version) {
  return new Promise((resolve) => {
    const look = () => (scene.version === version ? onScene.push(look) : resolve(true));
    look();
    setTimeout(() => resolve(false), NEXT_SCENE);
  });
}

/** A button for a command, which is greyed out while the table would refuse it. */
export function commandButton(command, label, onclick = () => send(command), style = "") {
  const attributes = { type: "button", disabled: !isOffered(command), "data-key": command, onclick };
  return h(`button.${style}`, attributes, label);
}

export function sheet(title, ...content) {
  if (!isSheetOpen()) versionInSheet = scene.version;
  return openSheet(title, [content, h("button.quiet", { type: "button", onclick: closeSheet }, t("ask.cancel"))]);
}

export function confirm(question, label, onclick) {
  sheet(question, h("button.danger", { onclick }, label));
}

export function toast(text) {
  const element = document.querySelector("#toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 4000);
}
