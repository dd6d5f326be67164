// The deck, the players' guide and the trays as PDFs. The virtual table shows this too.

import { h } from "./dom.js";
import { dialect, game, language, t, words } from "./words.js";

const USES_LETTER = /-(US|CA|MX|PH)$/;

export function printouts(folder = "") {
  const choice = (options, chosen) =>
    h("select", { onchange: aim }, Object.entries(options).map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
  // Such as "schwimmen-german". A game's usual pattern goes unnamed.
  const packs = {};
  for (const { name, title, patterns } of Object.values(words.games)) {
    packs[name] = title;
    Object.entries(patterns).forEach(([key, suits], n) => (packs[n ? `${name}-${key}` : name] = t("print.pack", { game: title, suits })));
  }
  const inUse = game.name + dialect.slice(language.length);
  const choices = {
    cards: choice(packs, inUse in packs ? inUse : game.name),
    language: choice(words.languages, language),
    paper: choice({ a4: "A4", letter: "Letter" }, USES_LETTER.test(navigator.language) ? "letter" : "a4"),
    ink: choice({ "": t("print.full_colour"), "-light": t("print.save_ink") }, ""),
  };
  const links = ["deck", "guide", "trays"].map((name) => h("a.button", { download: true, "data-key": name }, t(`print.${name}`)));
  function aim() {
    const [name, ...pattern] = choices.cards.value.split("-");
    const variant = `${[choices.language.value, ...pattern].join("-")}-${choices.paper.value}${choices.ink.value}`;
    for (const link of links) link.href = `${folder}${name}-${link.dataset.key}-${variant}.pdf`;
  }
  aim();
  return [
    Object.entries(choices).map(([key, select]) => h("label.setting", h("span", t(`print.${key}`)), select)),
    h(".buttons", links),
  ];
}
