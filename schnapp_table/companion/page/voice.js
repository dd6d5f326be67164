// Speaks the table's lines with the browser's own voice, for a table that has no speaker.

import { preference } from "./dom.js";
import { language, t } from "./words.js";

const MAX_WAITING = 3; // lines; beyond that the voice has fallen behind the game

// Apple lists voices that sing, bleat or sound like robots among the others, and first of all. Safari
// gives their family in the URI. Other browsers give only the name there.
const NOVELTY = new RegExp(
  "com\\.apple\\.(eloquence|speech\\.synthesis\\.voice)\\.|^(" +
    "Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|" +
    "Hysterical|Jester|Junior|Kathy|Organ|Pipe Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|" +
    "Trinoids|Whisper|Wobble|Zarvox)\\b");

export const canSpeak = "speechSynthesis" in window;
export let isSpeaking = canSpeak && preference.get("voice") === "on";
let waiting = 0;

/** Must be called from a tap: Safari speaks only once a tap has started an utterance. */
export function toggleVoice() {
  isSpeaking = !isSpeaking;
  preference.set("voice", isSpeaking ? "on" : "");
  hush();
  speak([t("voice.on")]);
}

export function speak(lines) {
  if (!isSpeaking || !lines.length) return;
  if (waiting >= MAX_WAITING) hush();
  for (const line of lines) {
    // Some voices would read a name such as <break/> as markup.
    const utterance = new SpeechSynthesisUtterance(line.replace(/[<>[\]]/g, " "));
    utterance.lang = language;
    utterance.voice = bestVoice();
    utterance.onend = utterance.onerror = () => (waiting = Math.max(0, waiting - 1));
    waiting += 1;
    speechSynthesis.speak(utterance);
  }
}

/** The device's default voice if it fits, else one of its region. null leaves it to the browser. */
function bestVoice() {
  const fitting = speechSynthesis.getVoices().filter((voice) =>
    // A voice that is not local sends the text to its maker.
    voice.localService && voice.lang.startsWith(language) && !NOVELTY.test(voice.voiceURI));
  const isRegional = (voice) => voice.lang.replace("_", "-").toLowerCase() === navigator.language.toLowerCase();
  const regional = fitting.filter(isRegional);
  return [...regional, ...fitting].find((voice) => voice.default) || regional[0] || fitting[0] || null;
}

function hush() {
  speechSynthesis.cancel();
  waiting = 0;
}

// After a reload, the first tap anywhere lets Safari speak again.
addEventListener("click", () => speak([" "]), { once: true });
