// Beside the table: the guide, the verdict and the drawers.

import { putDown } from "./cards.js";
import { $, make } from "./dom.js";
import { send } from "./link.js";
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
  const button = ([value, label]) => make("button", { value, onclick: accept }, label);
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
  $("#why").textContent = verdict.why;
  const face = ({ name, picture }) => make("img", { src: picture, alt: name, title: name });
  const row = ({ name, cards, kind, loses }) =>
    make(
      "li",
      { className: loses ? "loses" : "" },
      make("span", {}, make("b", {}, name), ` ${kind}`, loses ? `, ${word("loses")}` : ""),
      ...cards.map(face),
    );
  $("#hands").replaceChildren(...verdict.hands.map(row));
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
  const select = make("select", { onchange }, ...SITTERS.map((who) => new Option(word(who), who)));
  return make("label", { className: "setting" }, word("seat", seat), select);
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
  return make("label", {}, make("input", { type: "checkbox", name: part, onchange }), ` ${name}`);
}

$("#noise").onchange = ({ target }) => send({ noise: Number(target.value) });
