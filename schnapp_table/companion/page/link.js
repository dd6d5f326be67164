// What the page asks of the companion: commands, pairing and past games.

import { preference } from "./dom.js";
import { connect, send, sendRaw } from "./socket.js";

const PIECE = 1024; // bytes; the server takes no larger message

const waiting = new Map();
let lastId = 0;

export function watchTable({ onOpen, onScene, onLost }) {
  connect("live", {
    onOpen,
    onMessage(message) {
      if (message.scene) onScene(message);
      if (waiting.has(message.id)) waiting.get(message.id)(message.outcome);
      waiting.delete(message.id);
    },
    onLost() {
      for (const resolve of waiting.values()) resolve("away");
      waiting.clear();
      onLost();
      leaveIfUnpaired();
    },
  });
}

/** A browser does not tell a page why its WebSocket was refused. */
async function leaveIfUnpaired() {
  const answer = await fetch("paired").catch(() => null);
  if (answer && answer.status === 401) location.reload();
}

/** Gives the table's outcome: done, refused, stale, invalid or away. */
export function ask(message) {
  const id = ++lastId;
  return new Promise((resolve) => {
    if (send({ ...message, id })) waiting.set(id, resolve);
    else resolve("away");
  });
}

/** Gives the outcome of the table's check of a backup. */
export function upload(bytes) {
  const outcome = ask({ backup: bytes.byteLength });
  for (let at = 0; at < bytes.byteLength; at += PIECE) sendRaw(bytes.slice(at, at + PIECE));
  return outcome;
}

/** Only these have the Control Centre's scanner. An iPad calls itself a Macintosh. */
export const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent);

/**
 * Gives the outcome of a pairing code. A scanner may have a browser of its own, whose cookies no
 * other sees. So a scan leaves a pass in the address, which "open in Safari" takes along.
 */
export async function pair(code, { isScanned } = {}) {
  const answer = await fetch("pair", { headers: { "Pairing-Code": code } }).catch(() => null);
  if (!answer) return "away";
  if (isScanned && answer.headers.has("Pass")) {
    history.replaceState(null, "", `?pass=${answer.headers.get("Pass")}`);
    preference.set("scanned", "yes");
  }
  return answer.text();
}

/** The code that a scanned QR code has put into the address. It is taken out of the history. */
export function takeScannedCode() {
  const [, code] = location.hash.match(/^#(\d+)$/) || [];
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}

/** Changes whenever what the archive tells may have. */
export function booksOf({ round, verdict, winner, stage, seats, restores }) {
  const people = seats.map(({ name, person, won, lost }) => [name, person, won, lost]);
  return JSON.stringify([round, verdict, winner, stage === "lobby", people, restores]);
}

/** Past games, from the table's archive. */
export async function record(name, parameters = {}) {
  const answer = await fetch(`${name}?${new URLSearchParams(parameters)}`);
  if (!answer.ok) throw new Error(answer.status === 404 ? "missing" : "away");
  return answer;
}
