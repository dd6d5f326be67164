// The frame of the page: the tabs, the switches, and handing each scene to the open view.
// A view is a function that returns its `element` and an `update(scene)`.

import { follow } from "./commands.js";
import { $, h, preference, put, redraw } from "./dom.js";
import { isApple, pair, takeScannedCode, watchTable } from "./link.js";
import { menuView } from "./menu.js";
import { icon } from "./pieces.js";
import { playersView } from "./players.js";
import { replayView } from "./replay.js";
import { rulesView } from "./rules.js";
import { scoresView } from "./scores.js";
import { closeSheet, openSheet } from "./sheet.js";
import { send } from "./socket.js";
import { tableView } from "./table.js";
import { lifted } from "./taps.js";
import { canSpeak, isSpeaking, speak, toggleVoice } from "./voice.js";
import { dialect, guessWords, language, loadWords, nextLanguage, t, words } from "./words.js";

const TABS = { table: tableView, players: playersView, scores: scoresView, menu: menuView, rules: rulesView };

let chosenLanguage = preference.get("language"); // null: the table's
let scene = null;
let away = null; // "table" or "companion"
let open = {};
let queue = Promise.resolve();

function route() {
  const [name, game, round] = location.hash.slice(1).split("/");
  if (name === "round") return { tab: "scores", make: () => replayView(game, round) };
  const tab = Object.keys(TABS).includes(name) ? name : "table";
  return { tab, make: TABS[tab] };
}

function draw() {
  if (!words) return;
  const { tab, make } = route();
  const hasTrouble = Boolean(scene && scene.troubles.length);
  redraw($("nav"), [tab, language, hasTrouble], () => tabs(tab, hasTrouble));
  redraw($("#switches"), [language, isSpeaking], switches);
  $("#away").hidden = !away;
  $("#away").textContent = away ? t(`away.${away}`) : "";
  document.body.classList.toggle("away", Boolean(away));
  if (!scene) return;
  $("h1").textContent = document.title = words.games[scene.game].title;
  const key = `${location.hash} ${dialect} ${scene.game}`;
  if (open.key !== key) {
    if (open.close) open.close();
    open = { key, ...make() };
    put($("main"), open.element).scrollTo(0, 0);
  }
  open.update(scene);
  if (isApple && preference.get("scanned")) showWayToSafari();
}

/** No page can tell the Control Centre's browser from Safari, so this asks after every scan. */
function showWayToSafari() {
  preference.set("scanned", "");
  openSheet(t("pair.paired"), [h("p", t("pair.to_safari")), h("button.primary", { onclick: closeSheet }, t("item.done"))]);
}

function tabs(current, hasTrouble) {
  return Object.keys(TABS).map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === current && "page", "data-key": name },
      icon(name),
      h("span", t(`tab.${name}`)),
      name === "menu" && hasTrouble && h("i.alarm")));
}

function switches() {
  const button = (key, onclick, content, more) =>
    h("button.quiet", { title: t(key), "aria-label": t(key), "data-key": key, onclick, ...more }, content);
  const voice = () => {
    toggleVoice();
    draw();
  };
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(); /* optional */
  return [
    canSpeak && button("voice.switch", voice, icon(isSpeaking ? "voice" : "silent"), { "aria-pressed": `${isSpeaking}` }),
    document.fullscreenEnabled && button("tab.full_screen", fill, icon("screen")), /* optional */
    button(`languages.${nextLanguage()}`, switchLanguage, nextLanguage().toUpperCase()),
  ];
}

function switchLanguage() {
  // Back in the table's language, the page follows the table again.
  chosenLanguage = scene && nextLanguage() === scene.table_language ? null : nextLanguage();
  preference.set("language", chosenLanguage);
  send({ language: chosenLanguage });
}

async function receive(message) {
  away = message.scene.away ? "table" : null;
  if (away) return wordsForNow();
  if (chosenLanguage && message.scene.language !== chosenLanguage) return; // the next one will be
  await loadWords(message.scene.dialect, message.scene.game);
  follow((scene = message.scene));
  speak(message.say);
}

const wordsForNow = () => words || guessWords(chosenLanguage);

/** One at a time, since a scene may have to wait for its language's words. */
function inTurn(step) {
  queue = queue.then(() => lifted).then(step).catch(console.error).then(draw).catch(console.error);
}

function useScannedCode() {
  // This device is paired already. Using the code up takes it off the table's display.
  const code = takeScannedCode();
  if (code) pair(code, { isScanned: true }).then(() => inTurn(() => {}));
}

useScannedCode();
addEventListener("hashchange", () => inTurn(useScannedCode));
watchTable({
  onOpen: () => send({ language: chosenLanguage }),
  onScene: (message) => inTurn(() => receive(message)),
  onLost: () => inTurn(() => ((away = "companion"), wordsForNow())),
});
