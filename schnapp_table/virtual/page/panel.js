// Beside the table: the guide, the verdict and the drawers.

import { putDown } from "./cards.js";
import { $, h, put } from "./companion/dom.js";
import { send } from "./companion/socket.js";
import { cardFace, t } from "./companion/words.js";
import { nameOf, word } from "./words.js";

const SITTERS = ["person", "computer", "empty"];

export function showGuide({ title, text, warning, offers, ready }) {
  for (const [id, words] of Object.entries({ title, text, warning })) {
    if ($(`#${id}`).textContent !== words) $(`#${id}`).textContent = words;
  }
  showOffers($("#offers"), offers);
  // Not `disabled`, which would cost the keyboard its place.
  for (const button of $("#offers").children) button.ariaDisabled = String(!ready);
}

export function showExtras(offers) {
  showOffers($("#extras"), offers);
}

function showOffers(box, offers) {
  if (box.dataset.offers === JSON.stringify(offers)) return;
  box.dataset.offers = JSON.stringify(offers);
  // Keeps the keyboard's place when the button under it goes.
  if (box.contains(document.activeElement)) $("#guide").focus({ preventScroll: true });
  const button = ([value, label]) => h("button", { value, onclick: accept }, label);
  box.replaceChildren(...Object.entries(offers).map(button));
}

function accept({ target }) {
  if (target.ariaDisabled === "true") return;
  putDown();
  if (target.value === "end_game") $("#really-end").showModal();
  else send({ offer: target.value });
}

$("#end-game").onclick = () => send({ offer: "end_game" });

export function showVerdict(verdict) {
  $("#verdict").hidden = !verdict;
  if (!verdict) return;
  $("#verdict").open = verdict.fresh;
  $("#headline").textContent = verdict.headline;
  $("#why").textContent = verdict.sentences.join(" ");
  const face = (name) => h("img", { ...cardFace(name), title: cardFace(name).alt });
  const row = ({ label, cards, kind, fate }) =>
    h(fate ? "li.loses" : "li", h("span", h("b", label), ` ${kind}`, fate && `, ${fate}`), cards.map(face));
  put($("#hands"), verdict.hands.map(row));
}

// Builds a box anew only for another number of rows or another language, so that it keeps the focus.
function fill(box, rows, build) {
  const { lang } = document.documentElement;
  if (box.children.length === rows.length && box.lang === lang) return;
  box.lang = lang;
  box.replaceChildren(...rows.map(build));
}

export function showSitters(seats) {
  const box = $("#sitters");
  fill(box, seats, sitterChoice);
  seats.forEach(({ wish }, index) => ($("select", box.children[index]).value = wish));
}

function sitterChoice({ seat }) {
  const onchange = ({ target }) => send({ seat, sitter: target.value });
  const select = h("select", { onchange }, ...SITTERS.map((who) => new Option(t(`virtual.seat.${who}`), who)));
  return h("label.setting", t("table.seat", { seat }), select);
}

export function showMishaps({ power, noise, levels, failed }) {
  const parts = Object.keys(failed);
  fill($("#parts"), parts, partSwitch);
  fill($("#noise"), levels, (level) => new Option(`${level}%`, level));
  $("#plug").textContent = word(power ? "pull_plug" : "plug_in");
  $("#plug").onclick = () => send({ power: !power });
  $("#noise").value = noise;
  $("#table").classList.toggle("dark", !power);
  for (const part of parts) {
    $(`#parts [name=${part}]`).checked = failed[part];
    $(`[data-part=${part}]`)?.classList.toggle("failed", failed[part]);
  }
}

function partSwitch(part) {
  const onchange = ({ target }) => send({ part, failed: target.checked });
  const name = nameOf("part", part);
  return h("label", h("input", { type: "checkbox", name: part, onchange }), ` ${name}`);
}

$("#noise").onchange = ({ target }) => send({ noise: Number(target.value) });
