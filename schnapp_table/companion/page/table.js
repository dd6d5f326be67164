// The live table, to be read across a room.

import { commandButton, isOffered, send } from "./commands.js";
import { h, redraw, times } from "./dom.js";
import { card, disc, icon, panel, stakes, withIcon } from "./pieces.js";
import { lobby } from "./players.js";
import { printouts } from "./printouts.js";
import { verdict } from "./verdict.js";
import { t } from "./words.js";

const LONG_HEADLINE = 22; // characters, beyond which it is set smaller

export function tableView() {
  const [status, call, notes, left, right, foot] =
    [".status", ".call", ".notes", "ul.side.left", "ul.side.right", ".foot"].map((part) => h(part));
  const slots = times(3, () => h(".slot"));
  const pile = h(".pile", slots);
  const instead = h(".instead");
  const toPrint = h(".to-print");
  const element = h(".live", status, call, notes, pile, instead, h(".seats", left, right), foot, toPrint);
  call.setAttribute("aria-live", "polite");

  function update(scene) {
    const shows = whatToShow(scene);
    const players = scene.seats.filter((seat) => seat.joined);
    const half = Math.ceil(players.length / 2);
    Object.assign(element.dataset, { shows, many: players.length > 4 });
    redraw(status, [scene.stage, scene.round, scene.pot, scene.verdict && scene.verdict.round, shows], () => statusLine(scene, shows));
    redraw(call, [scene.headline, scene.detail, scene.countdown], headline);
    redraw(notes, [scene.hint, scene.troubles, scene.mode, scene.unclaimed, shows !== "question" && scene.guidance], notices);
    slots.forEach((slot, index) =>
      redraw(slot, scene.pile[index], (name) => name !== undefined && card(name, "laid")));
    redraw(left, players.slice(0, half), (some) => some.map(plaque));
    redraw(right, players.slice(half), (some) => some.map(plaque));
    const [data, draw] = INSTEAD[shows](scene);
    redraw(instead, [shows, data], () => draw(data));
    const isNew = shows === "question" || (shows === "enrol" && scene.mode.number === 1);
    redraw(toPrint, isNew, () => isNew && panel(t("print.title"), printouts()));
    redraw(foot, [scene.moves, scene.undo, scene.offered, shows, !scene.guidance], () => footer(scene, shows));
  }
  return { element, update };
}

function whatToShow({ mode, stage, verdict: last, guidance }) {
  if (guidance && (guidance.press || guidance.hold)) return "question";
  if (mode && mode.kind === "enrol") return "enrol";
  if (stage === "lobby" || stage === "won") return stage;
  return stage === "gather" && last ? "verdict" : "pile";
}

// For each thing that takes the pile's place: what it depends on, and how it is drawn.
const INSTEAD = {
  pile: () => [null, () => null],
  lobby: (scene) => [[scene.seats, scene.offered], () => lobby(scene)],
  verdict: (scene) => [[scene.verdict, scene.seats], () => [newcomers(scene), verdict(scene.verdict)]],
  won: (scene) => [[scene.verdict, scene.seats, scene.winner], () => won(scene)],
  enrol: (scene) => [[scene.mode, scene.offered], () => enrolment(scene.mode)],
  question: (scene) => [[scene.guidance.press, scene.guidance.hold], answers],
};

function statusLine(scene, shows) {
  if (["lobby", "enrol", "question"].includes(shows)) return null;
  const round = shows === "pile" ? scene.round : scene.verdict && scene.verdict.round;
  return [
    round && h("span", t("table.round", { round })),
    shows !== "won" && h("span.pot", h("i.coin"), h("span", t("table.pot", { pot: scene.pot }))),
  ];
}

function headline([title, detail, countdown]) {
  return [h(title.length > LONG_HEADLINE ? "h2.long" : "h2", title, countdown !== null && h("span.countdown", countdown)), h("p", detail)];
}

function notices([hint, troubles, mode, unclaimed, guidance]) {
  return [
    guidance && h("p.note.mode", h("b", guidance.title), guidance.text),
    unclaimed > 0 && h("p.note.mode.unclaimed", t(unclaimed < 3 ? "table.unclaimed" : "table.claim", { count: unclaimed })),
    hint && h("p.note.hint", { role: "alert" }, hint),
    mode && mode.text && h("p.note.mode", mode.title && h("b", mode.title), mode.text),
    troubles.length > 0 &&
      h("a.note.trouble", { href: "#menu" }, troubles[0], troubles.length > 1 && ` (+${troubles.length - 1})`),
  ];
}

function plaque(player) {
  const marks = ["dealer", "knocked", "unsure", "sitting_out"].filter((mark) => player[mark]);
  const read = player.owes === null ? player.cards_read : 3 - player.owes;
  return h(`li.plaque.${player.lit ? "lit" : ""}.${player.out || player.sitting_out ? "gone" : ""}`,
    h(".who", disc(player.seat), h("bdi.name", player.label)),
    h(".has",
      stakes(player),
      read !== null &&
        h("span.read", { role: "img", "aria-label": t("table.cards_read", { count: read }) },
          times(Math.max(3, read), (index) => h(index < read ? "i.on" : "i"))),
      player.owes > 0 && h("span.mark.called", { title: t("mark.called_means") }, t("mark.called", { count: player.owes })),
      marks.map((mark) => h(`span.mark.${mark}`, { title: t(`mark.${mark}_means`) }, t(`mark.${mark}`)))));
}

/** Those who play the next round, and of whom the verdict's hands do not tell that. */
function newcomers({ seats, verdict: { hands } }) {
  const isShown = ({ seat, person }) => hands.some((hand) => hand.person === person && hand.seat === seat && !hand.sank);
  const others = seats.filter((player) => player.joined && !player.out && !isShown(player));
  return others.length > 0 && h(".newcomers", h("p", t("table.also_playing")), h("ul", others.map(plaque)));
}

function won(scene) {
  const ranked = scene.seats.filter((seat) => seat.joined).sort((a, b) => b.won - a.won || a.lost - b.lost);
  return [
    h(".confetti", { "aria-hidden": "true" },
      times(28, (n) => h("i", { "--n": n, "--x": (n * 37) % 100, "--colour": `var(--seat-${(n % 8) + 1})` }))),
    h(".podium",
      icon("crown"),
      h("table.tally",
        h("caption", t("scores.evening")),
        h("tr", h("td"), h("th", t("scores.won")), h("th", t("scores.lost"))),
        ranked.map((player) =>
          h(player.seat === scene.winner ? "tr.winner" : "tr",
            h("th", h(".who", disc(player.seat), h("bdi.name", player.label))),
            h("td", player.won),
            h("td", player.lost))))),
    scene.verdict && verdict(scene.verdict, { withHeadline: true }),
  ];
}

function answers([press, hold]) {
  const button = (label, held) =>
    label && h("button.primary", { "data-key": `held-${held}`, onclick: () => send("Answer", { held }) }, label);
  return h(".row", button(press, false), button(hold, true));
}

function enrolment({ card: wanted, number, total, is_check: isCheck }) {
  return h(".enrolment",
    card(wanted, "laid"),
    number && h("progress", { max: total, value: number - 1 }),
    h(".row",
      number && commandButton("EnrolStepBack", t("menu.step_back")),
      isCheck && commandButton("EnrolStepBack", t("guide.other_card")),
      isCheck && commandButton("EnrolDeck", t("item.enrol")),
      isOffered("StopMode") ? commandButton("StopMode", t("item.stop_enrolling")) : commandButton("SetUp", t("item.set_up"))));
}

function footer(scene, shows) {
  const undo = () => send("Undo");
  return [
    shows === "pile" && h("ol.moves", scene.moves.map((move) => h("li", move))),
    h(".row",
      shows === "won" && commandButton("NewGame", t("item.new_game"), undefined, "primary"),
      shows !== "enrol" && isOffered("StopMode") && commandButton("StopMode", t(shows === "question" ? "guide.leave" : "item.back")),
      shows !== "question" && scene.guidance && commandButton("GuideRound", t("guide.end"), undefined, "quiet"),
      shows !== "enrol" && scene.undo && commandButton("Undo", withIcon("undo", scene.undo), undo, "quiet")),
  ];
}
