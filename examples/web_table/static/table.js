// Shows the server's frames one after another, slowly enough to follow.
import { connect, moveTo, send } from "./connection.js";
import { $, copy, el, fill, notify } from "./dom.js";
import { drawFacts } from "./facts.js";
import { drawFelt } from "./felt.js";
import { drawHand, showHint } from "./hand.js";
import { moved } from "./input.js";
import { inBrowser } from "./kept.js";
import { refusal, t } from "./labels.js";
import { addToLog, headline, restartLog } from "./log.js";
import { resumeReview, showReview } from "./review.js";
import { drawRoom } from "./room.js";
import { drawSheet, showSheet } from "./sheet.js";

const LOST = t("The connection is lost. Trying again…");
let seat = null;
let wantsAnother = false;
let showing = Promise.resolve();
const waiting = []; // The frames that have come, and are not shown yet.

/** What the other modules draw from, and what their buttons do. */
const table = {
  frame: null,
  game: "", // Its name.
  joined: false,
  interlude: null, // A sentence that holds up the play: who took the trick, or that the connection is lost.
  idle: [], // The seats that have kept the table waiting.
  move(message) {
    moved();
    notify("");
    send(message);
  },
  act: (action) => table.move({ type: "act", step: table.frame.step, action }),
  askHint() {
    notify(t("Thinking…"));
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

function setInterlude(sentence) {
  table.interlude = sentence;
  drawHand(table);
}

async function showGame(frame, before) {
  const { view, events } = frame;
  const played = events.find((event) => event.type === "card_played")?.card;
  addToLog(events);
  // The view has cleared a finished trick already, so it comes from its event. A claim finishes several.
  const finished = events.filter((event) => event.trick);
  const end = events.indexOf(finished.at(-1)) + 1;
  const [during, news] = [headline(events.slice(0, end), frame), headline(events.slice(end), frame)];
  if (during) fill($("news"), during);
  for (const { trick, message } of finished) {
    drawFelt($("ring"), frame, trick, played);
    setInterlude(message);
    await pause(finished.length > 1 ? 1.5 : during ? 4 : 2.5);
  }
  if (news || finished.length > 0) fill($("news"), news);
  drawFelt($("ring"), frame, view.trick, played);
  drawFacts(table);
  setInterlude(null);
  drawSheet(table);
  if (before?.results.length !== view.results.length && ["hand_over", "game_over"].includes(view.phase)) showSheet();
  if (!view.to_act.includes(seat)) await pause((played ? 1 : 0) + (news ? 2 : 0));
}

/** While the connection is lost, each dialog says so, and the buttons that need the server are off. */
function setJoined(joined) {
  table.joined = joined;
  for (const note of document.querySelectorAll(".lost")) fill(note, LOST).hidden = joined;
  $("leave").disabled = !joined;
  if (table.frame?.view) drawSheet(table);
}

const handlers = {
  welcome(frame) {
    [seat, table.game] = [frame.seat, frame.game?.label ?? t("House rules")];
    setJoined(true);
    $("notice").hidden = true;
    fill($("game-name"), table.game);
    fill($("game-help"), frame.game?.help);
    const topics = frame.help.split("\n\n").map((topic) => topic.split("\n"));
    fill($("help-body"), topics.map(([heading, ...text]) => [el("h2", {}, heading), el("p", {}, text.join(" "))]));
    fill($("ending"), topics.at(-1).slice(1).join(" ")); // The rules close with how the match is won.
    restartLog(frame.log);
    resumeReview();
  },
  table(frame) {
    const before = table.frame?.view;
    if (frame.step !== table.frame?.step) table.idle = [];
    table.frame = frame;
    if (wantsAnother && frame.next_table) {
      wantsAnother = false;
      return moveTo(frame.next_table);
    }
    $("room").hidden = frame.view !== null;
    $("game").hidden = $("show-sheet").hidden = frame.view === null;
    $("show-help").hidden = false;
    $("leave").hidden = seat === null || frame.covered.includes(seat) || Boolean(frame.view?.is_over);
    if (frame.view && !before) scrollTo(0, 0); // Deal may have been a long way down.
    return frame.view === null ? drawRoom(frame, seat, table.move) : showGame(frame, before);
  },
  pong({ step, idle }) {
    if (step !== table.frame.step || `${idle}` === `${table.idle}`) return;
    table.idle = idle;
    drawHand(table);
    const hasCompany = table.frame.players.some(({ bot }, other) => !bot && other !== seat);
    if (hasCompany && idle.includes(seat)) notify(t("The others are waiting for you."));
  },
  hint(frame) {
    if (frame.decision === table.frame.decision) showHint(table, frame);
  },
  record({ hand, text }) {
    fill($("record-title"), t("Hand {number}", { number: hand }));
    $("record-text").value = text;
    if (!$("record").open) $("record").showModal();
  },
  review: (frame) => showReview(frame, table.frame),
  error({ code, message }) {
    // A stale move is a double click, or a race that another player won. Nobody needs to hear of it.
    if (code === "stale") return;
    if (table.joined) return notify(refusal(message));
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    $("room").hidden = $("game").hidden = $("show-sheet").hidden = true;
    fill($("notice"), refusal(message), " ", el("a", { href: "/" }, t("Open a table"))).hidden = false;
  },
  lost() {
    setJoined(false);
    if (!$("game").hidden) return setInterlude(LOST);
    $("room").hidden = true;
    fill($("notice"), LOST).hidden = false;
  },
};

connect((frame) => {
  if (frame.type === "pong" && waiting.length > 0) return; // It is about a later table, and another will come.
  waiting.push(frame);
  showing = showing.then(() => handlers[frame.type](waiting.shift())).catch(reportError);
});

$("start").onclick = () => table.move({ type: "start", bot: $("bot").value });
$("leave").onclick = () => {
  if (table.frame.view === null || confirm(t("Let a bot play for you? You can take your seat back."))) table.move({ type: "leave" });
};
$("show-help").onclick = () => $("help").showModal();
$("show-sheet").onclick = showSheet;
$("copy-record").onclick = () => copy($("record-text"), $("copy-record"));
$("continue").onclick = () => {
  moved();
  if (table.frame.view.phase === "hand_over" && seat !== null) table.act({ type: "next_hand" });
};
$("pace").value = inBrowser.get("pace", $("pace").value);
$("pace").onchange = () => inBrowser.set("pace", $("pace").value);
