// The page's words. They are in ../languages/, and the server adds those of the table's menu.

export let language = "en";
export let words = null;

export async function loadWords(wanted) {
  if (words && wanted === language) return;
  const answer = await fetch(`words/${wanted}.json`);
  words = await answer.json();
  language = document.documentElement.lang = wanted;
}

export const browserLanguage = () => (navigator.language.startsWith("de") ? "de" : "en");
export const otherLanguage = () => (language === "de" ? "en" : "de");

/** `t("table.round", {round: 2})`. Of two texts, the first is for a `count` of one. */
export function t(key, fields = {}) {
  const found = key.split(".").reduce((table, part) => table && table[part], words) || key;
  const text = Array.isArray(found) ? found[fields.count === 1 ? 0 : 1] : found;
  return text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

export const personName = ({ name, seat }) => name || t("table.seat", { seat });
