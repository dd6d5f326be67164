// A page's WebSocket. It opens again by itself for as long as the page is open.
// The virtual table's page uses this too, and dom.js and words.js.

const SILENCE = 12000; // a server gives a sign of life every four seconds at least
const RETRY = 1000;

let socket = null;

export function connect(path, { onOpen, onMessage, onLost }) {
  let watchdog;
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const mine = (socket = new WebSocket(url));

  const lose = () => {
    clearTimeout(watchdog);
    mine.onclose = mine.onmessage = null;
    mine.close();
    onLost();
    setTimeout(() => connect(path, { onOpen, onMessage, onLost }), RETRY);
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
    onMessage(JSON.parse(data));
  };
}

/** Whether it could be sent. */
export function sendRaw(data) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(data);
  return true;
}

export const send = (message) => sendRaw(JSON.stringify(message));
