// The page's own words are under [virtual.page] in languages/. The rules are the phone page's.

import { $, h, put } from "./companion/dom.js";
import { printouts } from "./companion/printouts.js";
import { game, t } from "./companion/words.js";

export const word = (key, fields) => t(`virtual.page.${key}`, fields);

// As "Slot 2" for ("part", "centre2").
export function nameOf(kind, id) {
  const [, stem, number] = /^([a-z]+)(\d*)$/.exec(id);
  return word(`${kind}_${stem}`, { number });
}

export function showWords() {
  $("h1").firstChild.textContent = `${game.title} `;
  const { aim, turn, kinds, compare } = game.rules;
  const hands = Object.entries(kinds).map(([kind, text]) => [h("b", game.kinds[kind]), ` ${text}`]);
  const rules = [...aim.text, ...turn.text, [`${game.rules.hands}:`, h("ol", hands.map(item))], ...compare.text];
  put($("#rules"), rules.map(item));
  put($("#printouts"), printouts("companion/"));
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.dataset.word);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = word(element.dataset.label);
  }
}

const item = (content) => h("li", content);
