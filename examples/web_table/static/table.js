// Shows the server's frames one after another, slowly enough to follow.
import { connect, moveTo, send } from "./connection.js";
import { $, copy, el, fill, toast } from "./dom.js";
import { addToLog, drawFacts } from "./facts.js";
import { drawFelt } from "./felt.js";
import { drawHand, showHint } from "./hand.js";
import { moved } from "./input.js";
import { inBrowser } from "./kept.js";
import { drawRoom } from "./room.js";
import { drawSheet, showSheet } from "./sheet.js";

const LOST = "The connection is lost. Trying again…";
// What would be missed in the log, which a phone has to scroll to.
const ANNOUNCED = ["choice_made", "rest_played_out", "kitty_taken", "moon_shot", "rule_event"];
let seat = null;
let joined = false;
let wantsAnother = false;
let showing = Promise.resolve();
const waiting = []; // The frames that have come, and are not shown yet.

/** What the hand and the prompt draw from, and what their buttons do. */
const table = {
  frame: null,
  news: null,
  move(message) {
    moved();
    send(message);
  },
  act: (action) => table.move({ type: "act", step: table.frame.step, action }),
  askHint() {
    toast("Thinking…");
    send({ type: "hint" });
  },
  again() {
    wantsAnother = true;
    table.move({ type: "again" });
  },
};

/** The page hurries once it is more than two tricks behind, and does not wait at all if the connection has gone. */
function pause(beats) {
  const hurry = Math.max(1, waiting.length / (2 * table.frame.players.length)) ** 3;
  const skip = document.hidden || waiting.some(({ type }) => type === "lost");
  return new Promise((done) => setTimeout(done, skip ? 0 : (beats * $("pace").value) / hurry));
}

function tell(news) {
  table.news = news;
  drawHand(table);
}

async function showGame(frame, before) {
  const { view, events } = frame;
  const played = events.find((event) => event.type === "card_played")?.card;
  const announced = events.filter((event) => ANNOUNCED.includes(event.type));
  if (announced.length > 0) toast(announced.map((event) => event.message).join(" "));
  addToLog(events);
  // The view has cleared a finished trick already, so it comes from its event. A claim finishes several.
  const finished = events.filter((event) => event.trick);
  for (const { trick, message } of finished) {
    drawFelt(frame, trick, played);
    tell(message);
    await pause(finished.length > 1 ? 1.5 : 2.5);
  }
  drawFelt(frame, view.trick, played);
  drawFacts(frame);
  tell(null);
  drawSheet(frame);
  if (before?.results.length !== view.results.length && ["hand_over", "game_over"].includes(view.phase)) showSheet();
  if (played && !view.to_act.includes(seat)) await pause(1);
}

const handlers = {
  welcome(frame) {
    [seat, joined] = [frame.seat, true];
    $("notice").hidden = true;
    const topics = frame.help.split("\n\n").map((topic) => topic.split("\n"));
    fill($("help-body"), topics.map(([heading, ...text]) => [el("h2", {}, heading), el("p", {}, text.join(" "))]));
    fill($("log"));
    addToLog(frame.log);
  },
  table(frame) {
    const before = table.frame?.view;
    table.frame = frame;
    if (wantsAnother && frame.next_table) {
      wantsAnother = false;
      return moveTo(frame.next_table);
    }
    $("room").hidden = frame.view !== null;
    $("game").hidden = $("show-sheet").hidden = frame.view === null;
    $("show-help").hidden = false;
    if (frame.view && !before) scrollTo(0, 0); // Deal may have been a long way down.
    return frame.view === null ? drawRoom(frame, seat) : showGame(frame, before);
  },
  hint(frame) {
    if (frame.decision === table.frame.decision) showHint(table, frame);
  },
  record({ hand, text }) {
    fill($("record-title"), `Hand ${hand}`);
    $("record-text").value = text;
    if (!$("record").open) $("record").showModal();
  },
  error({ code, message }) {
    // A stale move is a double click, or a race that another player won. Nobody needs to hear of it.
    if (code === "stale") return;
    if (joined) return toast(message);
    $("room").hidden = $("game").hidden = true;
    fill($("notice"), message, " ", el("a", { href: "/" }, "Open a table")).hidden = false;
  },
  lost() {
    joined = false;
    if (!$("game").hidden) return tell(LOST);
    $("room").hidden = true;
    fill($("notice"), LOST).hidden = false;
  },
};

connect((frame) => {
  waiting.push(frame);
  showing = showing.then(() => handlers[frame.type](waiting.shift())).catch(reportError);
});

$("start").onclick = () => table.move({ type: "start", bot: $("bot").value });
$("show-help").onclick = () => $("help").showModal();
$("show-sheet").onclick = showSheet;
$("copy-record").onclick = () => copy($("record-text"), $("copy-record"));
$("continue").onclick = () => {
  moved();
  if (table.frame.view.phase === "hand_over" && seat !== null) table.act({ type: "next_hand" });
};
$("pace").value = inBrowser.get("pace", $("pace").value);
$("pace").onchange = () => inBrowser.set("pace", $("pace").value);
