// The WebSocket. It keeps the seat's token, and comes back by itself.
import { inBrowser, inTab } from "./kept.js";

const id = encodeURIComponent(new URLSearchParams(location.search).get("id") || "none");
let socket;
// The tab's own token outlives a reload. Those of the whole browser outlive the tab.
let token = inTab.get(id);
let remembered = inBrowser.get(`seats ${id}`, []);

function keep(table) {
  inTab.set(table, token);
  if (token) inBrowser.set(`seats ${table}`, [...new Set([token, ...inBrowser.get(`seats ${table}`, [])])].slice(0, 20));
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Go to the table that follows this one, where the same token holds the same seat. */
export function moveTo(table) {
  keep(table);
  location.assign(`/table.html?id=${table}`);
}

/** `onFrame` gets each of the server's frames, and {type: "lost"} when the connection drops. */
export function connect(onFrame) {
  const join = () => send({ type: "join", token, remembered });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}`);
  socket.onopen = join;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.code === "bad_token") {
      token = null; // The seat went to someone else before the deal.
      return join();
    }
    if (frame.type === "welcome") {
      token = frame.token;
      remembered = []; // A spectator stays one when it reconnects.
      keep(id);
    }
    onFrame(frame);
  };
  socket.onclose = () => {
    onFrame({ type: "lost" });
    setTimeout(connect, 1500, onFrame);
  };
}

// A page that is kept for the Back button must not hold its seat meanwhile.
addEventListener("pagehide", () => socket.close());
