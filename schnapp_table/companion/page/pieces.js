// What several views show: cards, stakes, and a player's colour.

import { h, svg, times } from "./dom.js";
import { cardFace, game, t } from "./words.js";

/** null is a card that lies face down. */
export function card(name, extra = "") {
  return h(`img.card.${extra}`, { ...cardFace(name), width: 63, height: 88, draggable: "false" });
}

export const fan = () => h(".fan", Object.values(game.examples)[1].map((name) => card(name)));

export const colour = (number) => `var(--seat-${((number - 1) % 8) + 1})`;

export const disc = (seat) => h("span.disc", { "--colour": colour(seat) }, seat);

export function stakes({ stakes: count, out }) {
  if (out) return h("span.stakes.word", t("table.out"));
  if (!count) return h("span.stakes.word.swims", icon("waves"), h("span", t("table.swims")));
  const label = { role: "img", "aria-label": t("table.stakes", { count }) };
  const coins = count > 4 ? [h("i.coin"), h("b", count)] : times(count, () => h("i.coin"));
  return h("span.stakes", label, coins);
}

export const panel = (title, ...content) => h("section.panel", title && h("h2", title), content);

const ICONS = {
  table: "M9 4h9a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM8 7L3 8.5l3 10.5 2-.6M13.5 9l2 3-2 3-2-3z",
  players: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2.5 20c0-8 13-8 13 0M16 4.5c3.5 1 3.5 5.5 0 6.5M18 14.5c2.3.8 3.5 2.7 3.5 5.5",
  scores: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 4 5M17 6h3.5c0 3.5-1.5 5-4 5M12 14v6M8 20h8",
  menu: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4M4 12h16",
  rules: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  voice: "M4 9v6h4l5 4V5L8 9zM16.5 9c1.5 1.5 1.5 4.5 0 6M19 6c3.5 3.5 3.5 8.5 0 12",
  silent: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  waves: "M2 9c3-4 4 4 7 0s4 4 7 0c2-2.5 4 2 6 0M2 16c3-4 4 4 7 0s4 4 7 0c2-2.5 4 2 6 0",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
};

export const withIcon = (name, text) => [icon(name), h("span", text)];

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }));
