// The page of a device that is not paired. It knows nothing of the table.

import { $, h, preference, put } from "./dom.js";
import { isApple, pair, takeScannedCode } from "./link.js";
import { fan } from "./pieces.js";
import { guessWords, nextLanguage, t, words } from "./words.js";

async function show(language) {
  await guessWords(language);
  $(".fan").replaceWith(fan());
  put($("h2"), t("pair.title"));
  put($("ol"), words.pair.steps.map((step) => h("li", step)));
  put($("label"), t("pair.code"));
  put($("form button"), t("pair.submit"));
  put($("#language"), words.languages[nextLanguage()]);
  put($("[role=alert]"));
  put($("#scanner"), t("pair.scanner")).hidden = !isApple;
}

async function submit(typed, how) {
  const code = typed.replace(/[\s-]/g, "");
  $("form button").disabled = true;
  const outcome = /^\d{6}$/.test(code) ? await pair(code, how) : "invalid";
  if (outcome === "done") return location.reload();
  $("form button").disabled = false;
  put($("[role=alert]"), t(`pair.${outcome in words.pair ? outcome : "away"}`));
  $("input").select();
}

function useScannedCode() {
  const code = takeScannedCode();
  if (code) submit(($("input").value = code), { isScanned: true });
}

$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit($("input").value);
});
$("#language").addEventListener("click", () => {
  preference.set("language", nextLanguage());
  show(nextLanguage());
});
addEventListener("hashchange", useScannedCode);
show(preference.get("language")).then(useScannedCode);
