// Shows the cards, and moves them by drag, tap or key. Whether a move is legal is the table's call.

import { $, h } from "./companion/dom.js";
import { send } from "./companion/socket.js";
import { cardFace } from "./companion/words.js";
import { nameOf, word } from "./words.js";

const DRAG_STARTS = 8; // pixels
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const elements = new Map(); // by the card's number
let chosen = null;
let drag = null;

const placeOf = (element) => element?.closest(".place");
const numberOf = (card) => Number(card.dataset.number);

export function showCards({ places, targets }) {
  const before = new Map([...elements].map(([n, card]) => [n, card.getBoundingClientRect()]));
  const stock = $("[data-place=stock]").getBoundingClientRect();
  const focused = document.activeElement;
  const gone = new Set(elements.keys());
  const arrived = [];
  for (const place of document.querySelectorAll(".place")) {
    const key = place.dataset.place;
    const name = nameOf("place", key);
    const cards = places[key] ?? [];
    if (!$(".drop", place)) place.append(h("button.drop"));
    $(".drop", place).ariaLabel = word("put_in", { place: name });
    place.classList.toggle("target", targets.includes(key));
    place.style.setProperty("--count", cards.length);
    cards.forEach((card, index) => {
      const element = dress(card, name);
      element.style.setProperty("--index", index);
      gone.delete(card.number);
      const isNew = element.parentNode !== place;
      const inItsPlace = place.querySelectorAll(".card")[index] ?? null; // Tab goes left to right
      if (inItsPlace !== element) place.insertBefore(element, inItsPlace);
      if (!isNew) return;
      if (key !== "stock" && before.size) arrived.push([element, before.get(card.number) ?? stock]);
    });
  }
  for (const number of gone) {
    elements.get(number).remove();
    elements.delete(number);
  }
  if (chosen && (!chosen.isConnected || chosen.disabled)) choose(null);
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  arrived.forEach(([element, from]) => glide(element, from));
}

function dress({ number, movable, name }, where) {
  if (!elements.has(number)) {
    elements.set(number, h("button.card", h("img", { draggable: "false" })));
  }
  const element = elements.get(number);
  const image = element.firstChild;
  const { src, alt } = cardFace(name);
  if (image.getAttribute("src") !== src) image.src = src;
  image.alt = `${alt}, ${word("lies_in", { place: where })}`;
  element.dataset.number = number;
  element.disabled = !movable;
  element.classList.toggle("face-up", Boolean(name));
  return element;
}

function glide(card, from) {
  card.style.translate = "";
  if (calm.matches) return;
  const to = card.getBoundingClientRect();
  const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, zIndex: 60 };
  card.animate([start, { translate: "0 0", zIndex: 60 }], { duration: 280, easing: "ease-out" });
}

function choose(card) {
  if (chosen) chosen.ariaPressed = null;
  chosen = card;
  if (chosen) chosen.ariaPressed = "true";
  $("#table").classList.toggle("choosing", Boolean(chosen));
  if (chosen) send({ touch: true });
}

export const putDown = () => choose(null);

// Puts the chosen card on what was tapped, or on what it was dropped on.
function putOn(target) {
  const card = chosen;
  const place = placeOf(target);
  const other = target?.closest(".card.face-up:enabled");
  choose(null);
  if (!place?.matches(".target") || place === placeOf(card)) return;
  if (other && card.matches(".face-up")) send({ card: numberOf(card), for: numberOf(other) });
  else send({ card: numberOf(card), to: place.dataset.place });
  card.focus({ preventScroll: true });
}

$("#table").addEventListener("click", ({ target }) => {
  if (drag?.moved) return;
  const card = target.closest(".card:enabled");
  if (card && card !== chosen && (!chosen || placeOf(card) === placeOf(chosen))) choose(card);
  else if (chosen) putOn(target);
});

$("#table").addEventListener("pointerdown", (event) => {
  const card = event.button === 0 && event.target.closest(".card:enabled");
  if (drag) drag.card.style.translate = "";
  drag = card ? { card, x: event.pageX, y: event.pageY, moved: false } : null;
});

addEventListener("pointermove", (event) => {
  if (!drag || drag.over) return;
  const [x, y] = [event.pageX - drag.x, event.pageY - drag.y];
  if (!drag.moved && Math.hypot(x, y) < DRAG_STARTS) return;
  if (!drag.moved) choose(drag.card);
  drag.moved = true;
  drag.card.style.translate = `${x}px ${y}px`;
});

function endDrag(event) {
  if (!drag || drag.over) return;
  const { card, moved } = Object.assign(drag, { over: true });
  setTimeout(() => drag?.over && (drag = null)); // after the click that ends a drag
  if (!moved) return;
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const target = under.find((element) => !card.contains(element));
  if (chosen === card) putOn(event.type === "pointerup" ? target : null);
  // The table's answer moves the card. Without one, it slides back.
  setTimeout(() => card.style.translate && glide(card, card.getBoundingClientRect()), 150);
}
addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);
addEventListener("keydown", (event) => event.key === "Escape" && putDown());
