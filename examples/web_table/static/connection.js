// The WebSocket. It keeps the seat's token, and comes back by itself.
import { toast } from "./dom.js";

const id = encodeURIComponent(new URLSearchParams(location.search).get("id"));
let socket;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function connect(onFrame) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}`);
  // Session storage outlives a reload, and gives each tab a seat of its own.
  socket.onopen = () => send({ type: "join", token: sessionStorage.getItem(id) });
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.token) sessionStorage.setItem(id, frame.token);
    onFrame(frame);
  };
  socket.onclose = () => {
    toast("The connection is lost. Trying again…");
    setTimeout(connect, 2000, onFrame);
  };
}
