// The evening's and the all-time score, and the past games.

import { h, put, svg } from "./dom.js";
import { booksOf, record } from "./link.js";
import { colour, icon, panel } from "./pieces.js";
import { game as onTheTable, language, personName, t, words } from "./words.js";

const RETRY = 2000;
const WHEN = { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

export function scoresView() {
  const [evening, allTime, games] = [h("div"), h("div"), h("div")];
  const which = h("select", { onchange: () => load(++request, false) },
    Object.values(words.games).map(({ name, title }) => h("option", { value: name, selected: name === onTheTable.name }, title)));
  const element = h(".panels.scores",
    panel(t("scores.evening"), h("label.setting", h("span", t("scores.of_game")), which), evening), panel(t("scores.all_time"), allTime), panel(t("scores.games"), games));
  for (const part of [evening, allTime, games]) put(part, h("p.aside", t("scores.loading")));
  let shownFor = null;
  let request = 0;

  async function load(mine, withGames) {
    if (mine !== request) return;
    try {
      if (withGames) {
        const latest = await gameList({});
        if (mine === request) put(games, latest.length ? latest : nothingYet());
      }
      const scores = await (await record("scores.json", { card_game: which.value })).json();
      if (mine !== request) return;
      put(evening, scores.evening.length ? [chart(scores.evening), ranking(scores.evening, true)] : nothingYet());
      put(allTime,
        scores.is_counting && h("p.aside", t("scores.counting")),
        scores.all_time.length ? ranking(scores.all_time, false) : nothingYet());
      if (scores.is_counting) load(mine, false);
    } catch {
      setTimeout(() => load(mine, withGames), RETRY);
    }
  }

  function update(scene) {
    if (booksOf(scene) !== shownFor) load(++request, true);
    shownFor = booksOf(scene);
  }
  return { element, update, close: () => ++request };
}

const nothingYet = () => h("p.aside", t("scores.nothing"));

function ranking(people, isEvening) {
  const most = Math.max(1, ...people.map((person) => person.won));
  return h("table.ranking",
    h("tr", h("td"), ["won", "played", "lost"].map((key) => h("th", t(`scores.${key}`)))),
    people.map((person, index) =>
      h("tr", { "--colour": isEvening ? colour(index + 1) : "var(--gold)", "--share": person.won / most },
        h("th", h(".who", isEvening && h("i.key"), h("bdi.name", personName(person))), !isEvening && h("i.bar")),
        h("td.won", person.won),
        h("td", person.games),
        h("td", person.lost, h("small", ` / ${person.rounds}`)))));
}

/** Each line falls by one for a round lost, so the best player stays on top. */
function chart(people) {
  const [width, height, margin] = [360, 170, 22];
  const rounds = Math.max(1, people[0].course.length);
  const worst = Math.max(1, ...people.map((person) => person.lost));
  const x = (round) => margin + (round / rounds) * (width - margin - 8);
  const y = (lost) => 12 + (lost / worst) * (height - 24);
  const step = Math.ceil(worst / 4);
  const levels = Array.from({ length: Math.floor(worst / step) + 1 }, (_, n) => n * step);
  const lines = people.map((person, index) => {
    const apart = (index - (people.length - 1) / 2) * 2.2; // equal scores would hide each other
    const points = [0, ...person.course].map((lost, round) => `${x(round)},${y(lost) + apart}`);
    return svg("g", { "--colour": colour(index + 1) },
      svg("polyline", { points: points.join(" ") }),
      svg("circle", { cx: x(person.course.length), cy: y(person.lost) + apart, r: 3.5 }));
  });
  return h("figure.chart",
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("scores.chart") },
      levels.map((lost) => [
        svg("line", { x1: margin, x2: width, y1: y(lost), y2: y(lost) }),
        svg("text", { x: margin - 6, y: y(lost) + 3.5 }, lost),
      ]),
      lines.reverse()),
    h("figcaption", t("scores.chart")));
}

async function gameList(parameters) {
  const { games, before } = await (await record("games.json", parameters)).json();
  const older = h("button.quiet", {
    onclick: () => gameList({ before }).then((more) => older.replaceWith(...more), () => {}),
  }, t("scores.older"));
  return [...games.map(game), ...(before ? [older] : [])];
}

function game({ number, card_game: played, started, winner, rounds }) {
  const when = started && new Date(started * 1000).toLocaleString(language, WHEN);
  return h("details.game", { open: !winner && rounds.length > 0 },
    h("summary",
      h("span", h("b", t("scores.game", { number })), h("small", [words.games[played].title, when].filter(Boolean).join(" · "))),
      winner ? h(".who", icon("crown"), h("bdi.name", personName(winner))) : h("small", t("scores.unfinished"))),
    rounds.map(({ round, losers }) =>
      h("a", { href: `#round/${number}/${round}` },
        h("span", t("table.round", { round })),
        h("bdi.name", losers.length ? t("scores.lost_by", { names: losers.map(personName).join(", ") }) : t("scores.nobody")),
        icon("play"))));
}
