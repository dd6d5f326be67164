// Restoring a backup: the table checks the file, and then asks whoever sits at it.

import { send, sheet } from "./commands.js";
import { h } from "./dom.js";
import { upload } from "./link.js";
import { t, words } from "./words.js";

// Outside the menu, which may be drawn anew while the file is being chosen.
const input = h("input", { type: "file", accept: ".zip,application/zip", hidden: true, onchange });
document.body.append(input);

export const restoreButton = () => h("button", { onclick: () => input.click() }, t("restore.title"));

async function onchange() {
  const [file] = input.files;
  if (!file) return;
  sheet(t("restore.title"), h("p", t("restore.checking")));
  const outcome = file.size > words.max_backup ? "oversized" : await upload(await bytesOf(file));
  input.value = "";
  if (outcome !== "done") sheet(t("restore.title"), h("p.error", { role: "alert" }, why(outcome)));
  else if (await send("OfferBackup")) location.hash = "table";
}

const bytesOf = (file) => new Response(file).arrayBuffer().catch(() => new ArrayBuffer(0));

function why(outcome) {
  const cause = t(`${outcome in words.outcome ? "outcome" : "restore"}.${outcome}`, { size: words.max_backup / 1e6 });
  return `${cause} ${t("restore.unchanged")}`;
}
