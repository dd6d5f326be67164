// The server sends the parts of the scene that have changed (browser_view.py), and each has its painter.

import { showCards } from "./cards.js";
import { showBuzzer, showOled } from "./device.js";
import { connect } from "./link.js";
import * as panel from "./panel.js";
import { showLights, showSeats, showUnclaimed } from "./seats.js";
import { showWords, word } from "./words.js";

const painters = {
  words: showWords,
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

connect(
  (news) => {
    Object.assign(scene, news);
    const parts = Object.keys(news.words ? painters : news); // all of it in a new language
    parts.forEach((part) => painters[part](scene[part]));
  },
  () => {
    showBuzzer(false);
    panel.showGuide({
      title: word("lost_title") ?? "Connecting",
      text: word("lost_text") ?? "",
      warning: "",
      offers: {},
    });
  },
);
