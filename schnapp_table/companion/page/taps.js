// One tap does one thing: it is not lost to a redrawing, and a double tap does not count twice.

const DOUBLE_TAP = 600; // ms; the table answers so fast that a second tap would meet a new version
const LONGEST_TAP = 1000;

const shield = document.querySelector("#shield");
let tapped = null;
let shieldTimer;
let lift = () => {};

/** Resolves once no finger is on a button. A button that is replaced under it gets no click. */
export let lifted = Promise.resolve();

/** Covers the place of the button that was just tapped. All other buttons stay within reach. */
export function ignoreSecondTap() {
  if (!tapped) return;
  for (const side of ["top", "left", "width", "height"]) shield.style[side] = `${tapped[side]}px`;
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP);
}

function press({ target }) {
  if (!target.closest("button")) return;
  const earlier = lift;
  lifted = new Promise((resolve) => {
    lift = resolve;
    setTimeout(resolve, LONGEST_TAP);
  });
  lifted.then(earlier);
}

function release({ target }) {
  const button = target.closest("button");
  tapped = button && button.getBoundingClientRect();
  setTimeout(lift); // after the button's own handler
}

addEventListener("touchstart", press, { passive: true });
addEventListener("mousedown", press);
addEventListener("click", release, true);
