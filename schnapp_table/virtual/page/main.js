// The server sends the parts of the scene that have changed (browser_view.py), and each has its painter.

import { showCards } from "./cards.js";
import { connect } from "./companion/socket.js";
import { loadWords, words } from "./companion/words.js";
import { showBuzzer, showOled } from "./device.js";
import * as panel from "./panel.js";
import { showLights, showSeats, showUnclaimed } from "./seats.js";
import { showWords, word } from "./words.js";

const painters = {
  language: showWords,
  seats(seats) {
    showSeats(seats);
    panel.showSitters(seats);
  },
  cards: showCards,
  unclaimed: showUnclaimed,
  lights: showLights,
  buzzing: showBuzzer,
  oled: showOled,
  guide: panel.showGuide,
  extras: panel.showExtras,
  verdict: panel.showVerdict,
  mishaps: panel.showMishaps,
};

const scene = {};
let queue = Promise.resolve(); // news waits for the words of its language

async function show(news) {
  Object.assign(scene, news);
  await loadWords(scene.language.dialect, scene.language.game);
  const parts = Object.keys(news.language ? painters : news); // all of it in a new language or game
  parts.forEach((part) => painters[part](scene[part]));
}

connect("table", {
  onMessage: (news) => (queue = queue.then(() => show(news)).catch(console.error)),
  onLost() {
    showBuzzer(false);
    if (words) panel.showGuide({ title: word("lost_title"), text: word("lost_text"), warning: "", offers: {} });
  },
});
