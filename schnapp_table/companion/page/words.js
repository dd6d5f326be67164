// The page's words. They are under [phone] in languages/, and the server adds those of the table's menu.

export let language = "en";
export let dialect = "en"; // with the pattern of the cards, if it is not the usual one
export let words = null;
export let game = null; // the one on the table: its title, cards, examples and rules

export async function loadWords(wanted, name) {
  if (!words || wanted !== dialect) words = await (await fetch(`words/${wanted}.json`)).json();
  language = document.documentElement.lang = (dialect = wanted).split("-")[0];
  game = words.games[name] || Object.values(words.games)[0];
}

/** Until the table has said which: the language that was chosen here, else the browser's. */
export async function guessWords(chosen) {
  await loadWords("en");
  const wanted = chosen || navigator.language.split("-")[0];
  if (wanted in words.languages) await loadWords(wanted);
}

/** The language button goes round them all. */
export function nextLanguage() {
  const all = Object.keys(words.languages);
  return all[(all.indexOf(language) + 1) % all.length];
}

/** `t("table.round", {round: 2})`. Of two texts, the first is for a `count` of one. */
export function t(key, fields = {}) {
  const found = key.split(".").reduce((table, part) => table && table[part], words) || key;
  const text = Array.isArray(found) ? found[fields.count === 1 ? 0 : 1] : found;
  return text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

/** The picture of a card, and its words. Without a name, it lies face down. */
export function cardFace(name) {
  if (!name) return { src: `cards/${game.name}.svg`, alt: t("table.face_down") };
  return { src: `cards/${dialect}/${name}.svg`, alt: words.cards[name] };
}

export const personName = ({ name, seat }) => name || t("table.seat", { seat });
