// The seats round the table, with their LEDs and buttons.

import { putDown } from "./cards.js";
import { $, h, put, times } from "./companion/dom.js";
import { send } from "./companion/socket.js";
import { t } from "./companion/words.js";
import { word } from "./words.js";

// Clockwise from the near edge, by the number of seats. These are grid areas in table.css.
const SIDES = {
  2: "s n",
  3: "s nw ne",
  4: "s w n e",
  5: "s w nw ne e",
  6: "s sw nw n ne se",
  7: "s sw w nw ne e se",
  8: "s sw w nw n ne e se",
};

const elements = new Map();
const pressedAt = new Map(); // by seat, while this page holds its button down

export function showSeats(seats) {
  if (seats.length !== elements.size) {
    elements.forEach((element) => element.remove());
    elements.clear();
    SIDES[seats.length].split(" ").forEach((side, index) => addSeat(index + 1, side));
    $("#table").dataset.seats = seats.length;
  }
  for (const { seat, name, sitter, who, near, cut, stakes, standing, note, owes, loses } of seats) {
    const element = elements.get(seat);
    element.dataset.sitter = sitter;
    element.classList.toggle("loses", loses);
    element.classList.toggle("near", near);
    element.classList.toggle("failed", cut);
    $(".who", element).textContent = who;
    $("b", element).textContent = element.ariaLabel = name;
    $(".pad", element).dataset.caption = word("pad");
    $(".arcade", element).ariaLabel = word("button", { seat });
    $(".note", element).textContent = note;
    $(".owes", element).textContent = owes;
    $(".stakes", element).ariaLabel = standing || t("table.stakes", { count: stakes });
    put($(".stakes", element), times(stakes, () => h("i")), standing);
  }
}

export function showUnclaimed(words) {
  $("#unclaimed").textContent = words;
}

export function showLights({ lit, down }) {
  for (const [seat, element] of elements) {
    element.classList.toggle("lit", lit.includes(seat));
    $(".led", element).ariaLabel = word(lit.includes(seat) ? "led_on" : "led_off");
    $(".arcade", element).classList.toggle("down", down.includes(seat));
  }
}

function addSeat(seat, side) {
  const element = $("#seat").content.firstElementChild.cloneNode(true);
  Object.assign(element.dataset, { seat, side });
  element.style.setProperty("--side", side);
  const pad = `seat${seat}`;
  Object.assign($(".pad", element).dataset, { place: pad, part: pad });
  $(".hand", element).dataset.place = `hand${seat}`;
  wire($(".arcade", element), seat);
  elements.set(seat, element);
  $("#table").append(element);
}

function set(seat, isDown) {
  if (isDown === pressedAt.has(seat) || !elements.has(seat)) return;
  if (isDown) {
    putDown();
    pressedAt.set(seat, performance.now());
    send({ button: seat, down: true });
  } else {
    send({ button: seat, down: false, ms: Math.round(performance.now() - pressedAt.get(seat)) });
    pressedAt.delete(seat);
  }
}

function wire(button, seat) {
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    set(seat, true);
  };
  button.onlostpointercapture = button.onblur = () => set(seat, false);
  button.oncontextmenu = (event) => event.preventDefault(); // a long touch is a hold
  button.onkeydown = button.onkeyup = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    set(seat, event.type === "keydown");
  };
  button.onclick = (event) => {
    if (event.detail > 0 || event.pointerType) return;
    set(seat, true); // from a screen reader, which sends only the click
    set(seat, false);
  };
}

const seatOf = (event) => Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);

addEventListener("keydown", (event) => {
  const meantOtherwise = event.ctrlKey || event.metaKey || event.altKey;
  if (!meantOtherwise && !event.target.matches("select")) set(seatOf(event), true);
});
addEventListener("keyup", (event) => set(seatOf(event), false));
addEventListener("blur", () => pressedAt.forEach((_, seat) => set(seat, false)));
