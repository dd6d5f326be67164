// A verdict: every hand, why the losers lose, and the comparison point by point.

import { h, times } from "./dom.js";
import { card, disc, stakes } from "./pieces.js";
import { t } from "./words.js";

const DUELS_OPEN = 2; // the rest are folded away

export function verdict({ headline, sentences, hands, duels }, { withHeadline } = {}) {
  const more = duels.slice(DUELS_OPEN);
  return h(".verdict", { "data-hands": hands.length },
    h("ul.hands", hands.map((player, index) => hand(player, stakes(player), index))),
    h(".why",
      withHeadline && h("h3", headline),
      h("p", sentences.join(" ")),
      duels.slice(0, DUELS_OPEN).map(duel),
      more.length > 0 &&
        h("details", h("summary", t("verdict.more", { count: more.length })), more.map(duel))));
}

export function hand(player, aside, index = 0) {
  return h(`li.hand.${player.fate ? "loses" : ""}.${player.lit ? "lit" : ""}`, { "--n": index },
    h(".who", disc(player.seat), h("bdi.name", player.label)),
    h(".cards",
      times(3, (n) => card(player.cards[n], (player.fresh || []).includes(player.cards[n]) ? "fresh" : "")),
      player.fate && h("span.fate", player.fate)),
    h(".has", h("span.kind", player.kind), aside));
}

function duel({ sides }) {
  const heads = ["highest", ...(sides[0].ranks.length > 2 ? ["middle"] : []), "lowest", "points"];
  return h("table.duel",
    h("tr", h("td"), heads.map((key) => h("th", t(`verdict.${key}`)))),
    sides.map((side) =>
      h("tr",
        h("th", h("bdi.name", side.label)),
        side.ranks.map(({ name, number, wins }) => h(wins ? "td.wins" : "td", h("b", number), name)),
        h("td.points", side.points))));
}
