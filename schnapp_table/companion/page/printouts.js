// The deck, the players' guide and the trays as PDFs. The virtual table shows this too.

import { h } from "./dom.js";
import { language, t, words } from "./words.js";

const USES_LETTER = /-(US|CA|MX|PH)$/;

export function printouts(folder = "") {
  const choice = (options, chosen) =>
    h("select", { onchange: aim }, Object.entries(options).map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
  const choices = {
    language: choice(words.languages, language),
    paper: choice({ a4: "A4", letter: "Letter" }, USES_LETTER.test(navigator.language) ? "letter" : "a4"),
    ink: choice({ "": t("print.full_colour"), "-light": t("print.save_ink") }, ""),
  };
  const links = ["deck", "guide", "trays"].map((name) => h("a.button", { download: true, "data-key": name }, t(`print.${name}`)));
  function aim() {
    const variant = `${choices.language.value}-${choices.paper.value}${choices.ink.value}`;
    for (const link of links) link.href = `${folder}schnapp-${link.dataset.key}-${variant}.pdf`;
  }
  aim();
  return [
    Object.entries(choices).map(([key, select]) => h("label.setting", h("span", t(`print.${key}`)), select)),
    h(".buttons", links),
  ];
}
