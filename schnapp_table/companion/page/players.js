// Who sits where: names, joining and leaving, and starting a game.

import { commandButton, confirm, isOffered, send, sheet } from "./commands.js";
import { h, put, redraw, times } from "./dom.js";
import { record } from "./link.js";
import { disc, fan, icon, panel, stakes } from "./pieces.js";
import { game, t, words } from "./words.js";

const SAYS_SOMETHING = /[\p{L}\p{N}\p{So}\u{1F300}-\u{1FAFF}]/u;

export function playersView() {
  const element = h(".panels.narrow");
  const update = (scene) =>
    redraw(element, [scene.seats, scene.offered, scene.stage], () =>
      panel(t("players.title"), h("p.aside", t("players.help")), seatList(scene), startButton(scene)));
  return { element, update };
}

export const lobby = (scene) => h(scene.seats.length > 4 ? ".lobby.many" : ".lobby", fan(), seatList(scene), startButton(scene), otherGames());

const otherGames = () => Object.values(words.games).filter((other) => other !== game).map(({ name, title }) =>
  commandButton("SetOption", t("players.play_instead", { game: title }), () => send("SetOption", { key: "game", value: name }), "quiet"));

function seatList(scene) {
  return h("ul.seat-list", scene.seats.map((player) => {
    const { seat, joined, label } = player;
    const inLobby = scene.stage === "lobby";
    const key = (name) => ({ "data-key": `${name}-${seat}` });
    const toggle = joined ? "Leave" : "Join";
    return h(joined ? "li.joined" : "li",
      h("button.who", { ...key("name"), "aria-label": t("players.rename", { label }), onclick: () => askName(scene, player) },
        disc(seat), h("bdi.name", label), icon("pencil")),
      joined && !inLobby && stakes(player),
      inLobby || !joined
        ? h(joined ? "button.quiet" : "button", { ...key("join"), disabled: !isOffered(toggle), onclick: () => send(toggle, { seat }, { insist: true }) },
            t(joined ? "players.leave" : "players.join"))
        : h("button", { ...key("more"), "aria-label": t("players.more", { label }), onclick: () => askWhat(scene, player) }, "···"));
  }));
}

function startButton(scene) {
  if (scene.stage !== "lobby") return null;
  const choose = () =>
    askSeat(t("players.who_deals"), scene.seats.filter((seat) => seat.joined), (dealer) => send("Start", { dealer }));
  return commandButton("Start", t("players.start"), choose, "primary");
}

export function askSeat(title, seats, chosen) {
  sheet(title, seats.map(({ seat, label }) =>
    h("button.who", { onclick: () => chosen(seat) }, disc(seat), h("bdi.name", label))));
}

function askName(scene, { seat, name }) {
  const input = h("input", {
    value: name, autocomplete: "off", autocapitalize: "words",
    "aria-label": t("players.name"), placeholder: t("table.seat", { seat }),
  });
  const known = h(".row");
  const error = h("p.error", { role: "alert" }); // here, since a keyboard would cover a toast
  const choose = (typed, command = "Rename") => put(error, rename(scene, seat, typed, command));
  const buttons = name
    ? [
        h("button.primary", t("players.somebody_else")),
        h("button", { type: "button", onclick: () => choose(input.value, "CorrectName") }, t("players.correct")),
        h("p.aside", t("players.correct_help", { name })),
      ]
    : h("button.primary", t("players.save"));
  const onsubmit = (event) => {
    event.preventDefault();
    choose(input.value);
  };
  input.addEventListener("input", () => put(error));
  sheet(t("players.who_sits", { seat }),
    h("form", { onsubmit }, input, error, buttons), known);
  input.select();
  record("scores.json").then((answer) => answer.json()).then(({ names }) => {
    const offer = (other) => h("button.chip", { onclick: () => choose(other) }, h("bdi", other));
    put(known, names.filter((other) => other !== name).map(offer));
  }, () => {}); // the names of earlier evenings only save typing
}

/** Gives the reason if the name cannot be had. The table checks all of this again. */
function rename(scene, seat, typed, command) {
  const name = typed.trim();
  if ([...name.normalize()].length > words.max_name) return t("players.too_long", { count: words.max_name });
  if (name ? !SAYS_SOMETHING.test(name) : command === "CorrectName") return t("players.no_name");
  const before = scene.seats.find((other) => other.seat !== seat && name && other.name.toLowerCase() === name.toLowerCase());
  const isPlaying = before && before.joined && !before.out && !["lobby", "won"].includes(scene.stage);
  if (isPlaying || (before && command === "CorrectName")) return t("players.taken", { name, seat: before.seat });
  send(command, { seat, name });
  return null;
}

function askWhat(scene, player) {
  const { seat, label } = player;
  const free = scene.seats.filter((other) => !other.joined || other.out);
  const move = () => askSeat(t("players.move_to", { label }), free, (to) => send("MoveSeat", { seat, to }));
  const leave = () => confirm(t("players.really_leave", { label }), t("players.leave"), () => send("Leave", { seat }));
  const sitOut = () => send("SitOut", { seat });
  const askFirst = () => confirm(t("question.deal_again"), t("item.sit_out"), sitOut);
  const voidsRound = !player.sitting_out && ["play", "showdown"].includes(scene.stage);
  sheet(label,
    commandButton("SetStakes", t("item.correct_stakes"), () => askStakes(player)),
    player.out && commandButton("Join", t("players.join"), () => send("Join", { seat })),
    !player.out && [
      commandButton("SitOut", t(player.sitting_out ? "players.back_in" : "item.sit_out"), voidsRound ? askFirst : sitOut),
      free.length > 0 && commandButton("MoveSeat", t("players.move"), move),
      commandButton("Leave", t("players.leave"), leave),
    ]);
}

export function askStakes({ seat, label, stakes: has, out }) {
  const choice = (count) =>
    h("button", { "aria-pressed": `${count === has && !out}`, onclick: () => send("SetStakes", { seat, stakes: count }) }, count);
  sheet(t("players.stakes_of", { label }), h("p.aside", t("players.stakes_help")), h(".row", times(words.max_stakes + 1, choice)));
}
