// Starts Python in a worker when asked, and passes the visitor's moves to it.
import { make, part } from "./dom.js";
import { drawForm } from "./form.js";
import { drawTable } from "./table.js";

const BOT_PAUSE_MS = 450;
const TRICK_PAUSE_MS = 1100;
const STALLED_MS = 60_000;

let worker, answers, botTimer, stallTimer;
// The worker answers in order, so these are the requests that it has yet to answer.
let waiting = [];
// Counts the moves asked for, so that the answer to one is dropped if a new deal has followed it.
let moves = 0;
let moving = false;

function ask(request) {
  worker.postMessage(request);
  return new Promise((resolve) => waiting.push(resolve));
}

function fail(detail) {
  worker?.terminate();
  clearTimeout(botTimer);
  clearTimeout(stallTimer);
  const what = part("app").hidden ? "Python could not be loaded. Check your connection." : "The game has stopped.";
  part("status").replaceChildren(make("b", {}, what), ` ${detail.trim().split("\n").at(-1)}`);
  part("start").textContent = "Try again";
  part("loader").hidden = part("start").hidden = false;
  part("app").hidden = part("progress").hidden = true;
  part("start").focus();
}

function watchForStall() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(fail, STALLED_MS, "Nothing has arrived for a minute.");
}

function receive({ data }) {
  if ("error" in data) return fail(data.error);
  if ("answer" in data) return waiting.shift()(data.answer);
  if (data.starting) {
    clearTimeout(stallTimer);
    part("progress").removeAttribute("value");
    part("status").textContent = "Starting Python…";
  } else {
    watchForStall();
    part("progress").value = data.progress;
  }
}

async function move(...request) {
  clearTimeout(botTimer);
  const number = ++moves;
  moving = true;
  const screen = await ask(request);
  if (number !== moves) return;
  moving = false;
  if (request[0] === "deal") part("log").replaceChildren();
  drawTable(screen, (...next) => moving || move(...next));
  if (screen.bot_to_act) botTimer = setTimeout(move, screen.trick_is_over ? TRICK_PAUSE_MS : BOT_PAUSE_MS, "bot");
}

// Shows what is wrong with the form, and says whether it makes a game.
async function check() {
  const problems = await ask(["problems", answers()]);
  part("problems").replaceChildren(...problems.map(({ message }) => make("p", {}, message)));
  return problems.every(({ is_warning }) => is_warning);
}

async function deal() {
  // The problems are below the long form, where they may be out of sight.
  if (!(await check())) return part("problems").scrollIntoView({ block: "nearest" });
  part("house").open = false;
  part("table").focus();
  await move("deal", part("preset").value, answers(), part("opponent").value, Math.floor(Math.random() * 1e6));
}

part("start").onclick = async () => {
  const { pyodide, archives } = document.getElementById("play").dataset;
  part("start").hidden = true;
  part("progress").hidden = false;
  part("progress").value = 0;
  part("status").textContent = "Downloading Python…";
  waiting = [];
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = receive;
  worker.onerror = (event) => fail(event.message ?? "The worker did not start.");
  watchForStall();
  await ask({ pyodideUrl: new URL(pyodide, location).href, archives: archives.split(" ") });
  answers = drawForm(await ask(["form"]), check);
  part("loader").hidden = true;
  part("app").hidden = false;
  await deal();
};

part("form").onsubmit = (event) => {
  event.preventDefault();
  deal();
};

part("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(part("program").textContent);
    part("copy").textContent = "Copied";
  } catch {
    // There is no clipboard on a page that is served without HTTPS.
    getSelection().selectAllChildren(part("program"));
    part("copy").textContent = "Selected: now copy it";
  }
  setTimeout(() => (part("copy").textContent = "Copy"), 2000);
};
