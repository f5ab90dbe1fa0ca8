// Shows the server's frames one after another, slowly enough to follow.
import { connect, send } from "./connection.js";
import { $, el, fill, toast } from "./dom.js";
import { drawFacts, drawFelt } from "./felt.js";
import { drawHand, showHint } from "./hand.js";
import { drawSheet } from "./sheet.js";

const MAX_LOG = 100;
let seat = null;
let shown = null;
let showing = Promise.resolve();

const act = (action) => send({ type: "act", step: shown.step, action });
const pause = (beats) => new Promise((done) => setTimeout(done, document.hidden ? 0 : beats * $("pace").value));

function welcome(frame) {
  seat = frame.seat;
  $("notice").hidden = true;
  const topics = frame.help.split("\n\n").map((topic) => topic.split("\n"));
  fill($("help-body"), topics.map(([heading, ...text]) => [el("h2", {}, heading), el("p", {}, text.join(" "))]));
}

function drawRoom({ players, partners }) {
  const chairs = players.map((player, number) => {
    const side = partners.findIndex((seats) => seats.includes(number));
    const sit = () => send({ type: "sit", seat: number, name: $("name").value });
    return el("li", {},
      el("span", { className: player.bot ? "muted" : "" }, player.bot ? "Empty" : player.name),
      side >= 0 && el("small", {}, `Side ${side + 1}`),
      number === seat && el("b", {}, "You"),
      player.bot && seat === null && el("button", { onclick: sit }, "Sit here"));
  });
  fill($("chairs"), chairs);
  $("start").disabled = seat === null;
  $("naming").hidden = seat !== null;
}

async function show(frame) {
  const { view, events } = frame;
  const newlyScored = shown?.view?.results.length !== view?.results.length;
  shown = frame;
  $("room").hidden = view !== null;
  $("game").hidden = $("show-sheet").hidden = view === null;
  $("hint").hidden = view === null || seat === null;
  $("hint").disabled = !view?.to_act.includes(seat);
  if (view === null) return drawRoom(frame);

  $("log").prepend(...events.map((event) => el("li", { className: event.type }, event.message)).reverse());
  while ($("log").children.length > MAX_LOG) $("log").lastChild.remove();

  // The view has cleared a finished trick already, so its last card and its winner come from the event.
  const played = events.find((event) => event.type === "card_played");
  const won = events.find((event) => event.type === "trick_won");
  if (won) {
    drawFelt(frame, won.trick, played);
    drawHand(frame, act, won.message);
    await pause(2.5);
  }
  drawFelt(frame, view.trick, played);
  drawFacts(frame);
  drawHand(frame, act);
  drawSheet(frame);
  if (newlyScored && ["hand_over", "game_over"].includes(view.phase)) $("sheet").showModal();
  if (played && !view.to_act.includes(seat)) await pause(1);
}

function refused({ code, message }) {
  // A stale move is a double click, or a race that another player won. Nobody needs to hear of it.
  if (code === "stale") return;
  if (shown) toast(message);
  else fill($("notice"), message, " ", el("a", { href: "/" }, "Open a table")).hidden = false;
}

function hinted({ step, action }) {
  if (step === shown.step) showHint(shown, act, action);
}

connect((frame) => {
  if (frame.type === "welcome") welcome(frame);
  else if (frame.type === "error") refused(frame);
  else if (frame.type === "hint") showing = showing.then(() => hinted(frame)).catch(reportError);
  else showing = showing.then(() => show(frame)).catch(reportError);
});

$("link").value = location.href;
$("link").onfocus = () => $("link").select();
$("start").onclick = () => send({ type: "start" });
$("hint").onclick = () => send({ type: "hint" });
$("show-help").onclick = () => $("help").showModal();
$("show-sheet").onclick = () => $("sheet").showModal();
$("continue").onclick = () => shown.view.phase === "hand_over" && seat !== null && act({ type: "next_hand" });
$("pace").value = localStorage.getItem("pace") ?? $("pace").value;
$("pace").onchange = () => localStorage.setItem("pace", $("pace").value);
