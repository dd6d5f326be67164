// The sheet that lies over the page to ask something. Safari has <dialog> only since 15.4.

import { h, put } from "./dom.js";

const backdrop = document.querySelector("#backdrop");
let opener = null;

export const isSheetOpen = () => !backdrop.hidden;

export function openSheet(title, content) {
  if (!isSheetOpen()) opener = document.activeElement;
  const attributes = { role: "dialog", "aria-modal": "true", "aria-labelledby": "question" };
  const element = h(".sheet", attributes, h("h2", { id: "question" }, title), content);
  put(backdrop, element).hidden = false;
  controls()[0].focus();
  backdrop.scrollTop = 0;
  return element;
}

export function closeSheet() {
  if (!isSheetOpen()) return;
  put(backdrop).hidden = true;
  if (opener) opener.focus();
}

const controls = () => [...backdrop.querySelectorAll("input, button:enabled")];

backdrop.addEventListener("click", (event) => {
  if (event.target === backdrop && event.detail < 2) closeSheet();
});

// Neither the Tab key nor a television's remote control may lead to what lies behind the sheet.
addEventListener("focusin", ({ target }) => {
  if (isSheetOpen() && !backdrop.contains(target)) controls()[0].focus();
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheet();
  if (event.key !== "Tab" || !isSheetOpen()) return;
  const ring = event.shiftKey ? controls().reverse() : controls();
  ring[(ring.indexOf(document.activeElement) + 1) % ring.length].focus();
  event.preventDefault();
});
