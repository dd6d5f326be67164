// The WebSocket to the companion. It opens again by itself for as long as the page is open.

import { preference } from "./dom.js";

const SILENCE = 12000; // the server gives a sign of life every four seconds
const RETRY = 1000;
const PIECE = 1024; // bytes; the server takes no larger message

const waiting = new Map();
let socket = null;
let lastId = 0;

export function connect({ onOpen, onMessage, onLost }) {
  let watchdog;
  const url = new URL("live", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const mine = (socket = new WebSocket(url));

  const lose = () => {
    clearTimeout(watchdog);
    mine.onclose = mine.onmessage = null;
    mine.close();
    for (const resolve of waiting.values()) resolve("away");
    waiting.clear();
    onLost();
    leaveIfUnpaired();
    setTimeout(() => connect({ onOpen, onMessage, onLost }), RETRY);
  };
  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE);
  };

  watch();
  mine.onopen = onOpen;
  mine.onclose = lose;
  mine.onmessage = ({ data }) => {
    watch();
    const message = JSON.parse(data);
    if (message.scene) onMessage(message);
    if (waiting.has(message.id)) waiting.get(message.id)(message.outcome);
    waiting.delete(message.id);
  };
}

/** A browser does not tell a page why its WebSocket was refused. */
async function leaveIfUnpaired() {
  const answer = await fetch("paired").catch(() => null);
  if (answer && answer.status === 401) location.reload();
}

export function tell(message) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/** Gives the table's outcome: done, refused, stale, invalid or away. */
export function ask(message) {
  const id = ++lastId;
  return new Promise((resolve) => {
    if (tell({ ...message, id })) waiting.set(id, resolve);
    else resolve("away");
  });
}

/** Gives the outcome of the table's check of a backup. */
export function upload(bytes) {
  const outcome = ask({ backup: bytes.byteLength });
  for (let at = 0; at < bytes.byteLength && socket.readyState === WebSocket.OPEN; at += PIECE) {
    socket.send(bytes.slice(at, at + PIECE));
  }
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
