// The WebSocket. It keeps the seat's token, notices silence, and comes back by itself.
import { inBrowser, inTab } from "./kept.js";
import { language } from "./labels.js";

const PING_MS = 2000;
const MOST_UNANSWERED = 3;

export const id = encodeURIComponent(new URLSearchParams(location.search).get("id") || "none");
let socket = null;
let onFrame;
// The tab's own token outlives a reload. Those of the whole browser outlive the tab.
let token = inTab.get(id);
let remembered = inBrowser.get(`seats ${id}`, []);
let stage = "joining"; // Then "joined", or "refused".
let unanswered = 0;
let resume = true; // False while a bot has the seat, since connecting again is not the player coming back.

function keep(table) {
  inTab.set(table, token);
  if (token) inBrowser.set(`seats ${table}`, [...new Set([token, ...inBrowser.get(`seats ${table}`, [])])].slice(0, 20));
}

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Go to the table that follows this one, where the same token holds the same seat. */
export function moveTo(table) {
  keep(table);
  location.assign(`/table.html?id=${table}`);
}

const join = () => send({ type: "join", token, remembered, language, resume });

function receive({ data }) {
  const frame = JSON.parse(data);
  unanswered = 0;
  if (frame.code === "bad_token") {
    token = null; // The seat went to someone else before the deal.
    return join();
  }
  if (frame.type === "welcome") {
    [stage, token] = ["joined", frame.token];
    remembered = []; // A spectator stays one when it reconnects.
    keep(id);
  }
  if (frame.type === "error" && stage === "joining") stage = "refused";
  if (frame.view) resume = !frame.covered.includes(frame.view.seat);
  onFrame(frame);
}

function open() {
  [stage, unanswered] = ["joining", 0];
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}`);
  Object.assign(socket, { onopen: join, onmessage: receive, onclose: drop });
}

/** Give the socket up without waiting for it to close, which on a silent network takes minutes. */
function drop() {
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  onFrame({ type: "lost" });
  setTimeout(open, 1500);
}

/** Pings are counted and not timed, because a browser slows down the timers of a hidden tab. */
function ping() {
  if (socket === null || stage === "refused") return;
  if (unanswered++ === MOST_UNANSWERED) drop();
  else if (stage === "joined") send({ type: "ping" });
}

/** `listener` gets each of the server's frames, and {type: "lost"} when the connection drops. */
export function connect(listener) {
  onFrame = listener;
  open();
  setInterval(ping, PING_MS);
}

// A page that is kept for the Back button must not hold its seat meanwhile.
addEventListener("pagehide", () => socket?.close());
