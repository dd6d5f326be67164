// Building the page. Text only ever becomes a text node, so a name cannot become markup.

export const $ = (selector, within = document) => within.querySelector(selector);

/** `h("p.note", {onclick}, "text", child)`. Children that are false or null are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  return fill(element, rest);
}

export function svg(tag, ...rest) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), rest);
}

function fill(element, rest) {
  const attributes = rest[0] && rest[0].constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...shown(rest));
  return element;
}

const shown = (children) => [children].flat(9).filter((child) => child || child === 0);

export function put(element, ...children) {
  element.textContent = "";
  element.append(...shown(children));
  return element;
}

const drawnFrom = new WeakMap();

/** Draws an element anew only if `data` has changed, which keeps focus, scrolling and motion. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data) || "";
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  put(element, draw(data));
  const again = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again) again.focus();
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** What this device prefers. A private window may refuse to keep it. */
export const preference = {
  get(key) {
    try {
      return localStorage.getItem(`schnapp-${key}`) || null;
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`schnapp-${key}`, value || "");
    } catch {
      // It then holds until the page is closed.
    }
  },
};
