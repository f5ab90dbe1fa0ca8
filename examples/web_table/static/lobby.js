// The lobby: a game to start from, its rules, and each problem beside the field that causes it.
import { $, el, fill } from "./dom.js";
import { answerOf, row } from "./fields.js";
import { inBrowser } from "./kept.js";

const { entries, games, distances } = await (await fetch("/api/form")).json();
let chosen = null; // The game and its number of players, until a rule is changed.
let checks = 0;

const ticked = () => [...document.querySelectorAll(".rule:has(.toggle:checked)")];

const post = (path, rows) =>
  fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(rows.map(answerOf)) })
    .then((response) => response.json())
    .catch(() => ({ problems: ["The server does not answer."] }));

function rows(entry, answers) {
  const held = answers.filter((answer) => answer.rule === entry.name).map((answer) => row(entry, answer, distances));
  return held.length > 0 && !entry.one_per ? held : [...held, row(entry, null, distances)];
}

function prefill(answers) {
  const sections = [...new Set(entries.map((entry) => entry.section))].map((section) => {
    const rules = entries.filter((entry) => entry.section === section).map((entry) => rows(entry, answers));
    return el("section", { className: "panel" }, el("h2", {}, section), rules);
  });
  fill($("sections"), sections);
}

function choose(game, players = game.players) {
  prefill(game.sizes[players]);
  changed({ name: game.name, players });
}

function changed(game) {
  chosen = game;
  for (const button of $("presets").children) button.ariaPressed = button.value === chosen?.name;
  const sizes = Object.keys(games.find(({ name }) => name === chosen?.name)?.sizes ?? {});
  fill($("players"), sizes.map((count) => el("option", { selected: count === `${chosen.players}` }, count)));
  $("sizing").hidden = sizes.length < 2;
  inBrowser.set("form", { chosen, answers: ticked().map(answerOf) });
  check();
}

/** Put a problem under its field, or else under its rule. The footer leads to it. */
function point({ rule, option, index, message, is_warning }, rows) {
  const className = is_warning ? "warning" : "fault";
  const home = rows[index] ?? document.querySelector(`[data-rule="${rule}"]`);
  if (!home) return el("li", { className }, message);
  const field = home.matches(":has(.toggle:checked)") && home.querySelector(`[data-option="${option}"]`);
  const beside = el("p", { className: `problem ${className}` }, message);
  (field || home).append(beside);
  const show = () => {
    beside.scrollIntoView({ block: "center" });
    (field || home).querySelector("input, select, button").focus({ preventScroll: true });
  };
  return el("li", { className }, el("button", { type: "button", className: "link", onclick: show }, message));
}

async function check() {
  const [mine, rows] = [++checks, ticked()];
  const { fields = [], problems = [] } = await post("/api/check", rows);
  if (mine !== checks) return;
  for (const old of document.querySelectorAll(".problem")) old.remove();
  fill($("problems"), [...fields, ...problems.map((message) => ({ message }))].map((problem) => point(problem, rows)));
}

async function submit(event) {
  event.preventDefault();
  const { id, problems } = await post("/api/tables", ticked());
  if (id) return location.assign(`/table.html?id=${id}`);
  await check();
  if ($("problems").querySelector(".fault")) $("problems").querySelector(".fault button")?.click();
  else fill($("problems"), problems.map((problem) => el("li", { className: "fault" }, problem)));
}

fill($("presets"), games.map((game) =>
  el("button", { type: "button", value: game.name, onclick: () => choose(game) }, el("b", {}, game.label), el("small", {}, game.help))));
$("players").onchange = () => choose(games.find(({ name }) => name === chosen.name), $("players").value);
$("sections").oninput = () => changed(null);
$("form").onsubmit = submit;

const kept = inBrowser.get("form");
try {
  prefill(kept.answers);
  changed(kept.chosen);
} catch {
  choose(games[0]); // A first visit.
}
