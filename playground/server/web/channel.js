// The channel is this tab's one WebSocket to the server. server/channel.py is the other end.

// This script is at web/<edition>/server/web/, wherever a proxy has put the site.
const API = new URL("../../../../api/", import.meta.url);
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 3000];
const [PING_MS, MOST_SILENT_PINGS] = [5000, 3];
const UNKNOWN_TAB = 4404;

/** @type {Map<string, (content: any) => unknown>} */
const listeners = new Map();
/** @type {Map<number, { topic: string, answer: (content: any) => void }>} */
const questions = new Map();
/** @type {Map<string, unknown>} */
const unheard = new Map(); // the latest on each topic that has no listener yet
/** @type {WebSocket} */
let socket;
/** @type {() => object} */
let hello = null;
/** @type {(() => void)[]} */
let unsent = [];
let [isWelcome, hasSaidHello] = [false, false];
let [lastId, silentPings, retry, wait] = [0, 0, 0, FIRST_WAIT_MS];

/**
 * The handler is given what the server sends on the topic, and returns the answer if one is wanted.
 * The topics "welcome", "offline" and "unknown" say how the connection stands.
 * @param {string} topic @param {(content: any) => unknown} handler
 */
export function listen(topic, handler) {
  listeners.set(topic, handler);
  if (unheard.has(topic)) handler(unheard.get(topic));
  unheard.delete(topic);
}

/**
 * Waits for a connection if there is none. The answer is undefined if the connection is then lost.
 * @param {string} topic @param {object} content @returns {Promise<any>}
 */
export function ask(topic, content) {
  return new Promise((answer) => {
    const askNow = () => {
      questions.set(++lastId, { topic, answer });
      markQuestions();
      send({ topic, id: lastId, content });
    };
    isWelcome ? askNow() : unsent.push(askNow);
  });
}

/** Without a connection, the message is dropped. @param {string} topic @param {unknown} [content] */
export function tell(topic, content) {
  if (isWelcome) send({ topic, content });
}

/** Says which tab this is, now and at each reconnection. @param {() => object} makeHello */
export function introduce(makeHello) {
  hello = makeHello;
  if (hasSaidHello || socket.readyState === WebSocket.CLOSED) connect();
  else sayHello();
}

/** @param {string} ticket @param {RequestInit} [options] */
export async function fetchParcel(ticket, options) {
  const response = await fetch(new URL(`parcels/${ticket}`, API), options);
  // A proxy has moved this browser to another replica, and connecting again finds that out.
  if (response.status === 404) connect();
  return response;
}

/** @param {object} message */
function send(message) {
  socket.send(JSON.stringify(message));
}

function sayHello() {
  if (!hello || socket.readyState !== WebSocket.OPEN) return;
  send(hello());
  hasSaidHello = true;
}

function connect() {
  hangUp();
  clearTimeout(retry);
  socket = new WebSocket(new URL("channel", API).href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = sayHello;
  socket.onmessage = receive;
  socket.onclose = ({ code }) => loseConnection(code);
}

function hangUp() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  [isWelcome, hasSaidHello, silentPings] = [false, false, 0];
  for (const { answer } of questions.values()) answer(undefined);
  questions.clear();
  markQuestions();
}

// Whatever drives the page can tell from this which topics are waiting for an answer.
function markQuestions() {
  document.documentElement.dataset.asking = [...questions.values()].map(({ topic }) => topic).join(" ");
}

function loseConnection(code = 0) {
  hangUp();
  listeners.get(code === UNKNOWN_TAB ? "unknown" : "offline")?.(null);
  clearTimeout(retry);
  retry = setTimeout(connect, wait * (1 + Math.random())); // so that a class does not return at once
  wait = Math.min(2 * wait, LONGEST_WAIT_MS);
}

/** @param {MessageEvent<string | ArrayBuffer>} event */
async function receive({ data, target }) {
  silentPings = 0;
  const { topic, id, answers, content } = typeof data === "string" ? JSON.parse(data) : withBytes(data);
  if (topic === "welcome") {
    [isWelcome, wait] = [true, FIRST_WAIT_MS];
    for (const askNow of unsent) askNow();
    unsent = [];
  }
  if (answers) {
    questions.get(answers)?.answer(content);
    questions.delete(answers);
    markQuestions();
  } else if (!listeners.has(topic)) {
    unheard.set(topic, content);
  } else {
    const answer = await listeners.get(topic)(content);
    if (id && target === socket && isWelcome) send({ answers: id, content: answer });
  }
}

/** @param {ArrayBuffer} data */
function withBytes(data) {
  const bytes = new Uint8Array(data);
  const lineEnd = bytes.indexOf("\n".charCodeAt(0));
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd))), content: bytes.subarray(lineEnd + 1) };
}

// A socket on a Wi-Fi that has gone can stay open for minutes.
setInterval(() => {
  if (!isWelcome) return;
  if (silentPings++ >= MOST_SILENT_PINGS) loseConnection();
  else if (silentPings > 1) tell("ping");
}, PING_MS);
addEventListener("online", () => isWelcome || connect());
connect();
