// The rules, with the cards themselves as examples.

import { h } from "./dom.js";
import { card, panel } from "./pieces.js";
import { game } from "./words.js";

export function rulesView() {
  const { rules, kinds, examples } = game;
  const prose = (key) => panel(rules[key].title, rules[key].text.map((text) => h("p", text)));
  const hands = Object.entries(examples).map(([kind, cards]) =>
    h("li", h(".cards", cards.map((name) => card(name))), h("p", h("b", kinds[kind]), rules.kinds[kind])));
  const element = h(".panels",
    prose("aim"), prose("turn"), panel(rules.hands, h("ul.examples", hands)),
    prose("compare"), prose("deal"), prose("buttons"), panel(null, h("p.aside", rules.credit)));
  return { element, update() {} };
}
