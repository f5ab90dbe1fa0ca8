// The lobby: a game to start from, its rules, and each problem beside the field that causes it.
import { $, el, fill } from "./dom.js";
import { answerOf, row } from "./fields.js";
import { inBrowser } from "./kept.js";

const { entries, games, distances } = await (await fetch("/api/form")).json();
let chosen; // The game that the form started from, its number of players, and whether a rule has been edited since.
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

function choose(game) {
  prefill(game.sizes[game.players]);
  changed({ name: game.name, players: game.players, edited: false });
}

/** Fit the game to another number of players, and make the same edits to that. */
function resize(players) {
  const { sizes } = games.find(({ name }) => name === chosen.name);
  const entryOf = ({ rule }) => entries.find(({ name }) => name === rule);
  const asShown = (answers) => answers.map((answer) => answerOf(row(entryOf(answer), answer, distances)));
  const onlyIn = (these, those) =>
    these.filter((one) => one.rule !== "Players" && !those.some((other) => JSON.stringify(one) === JSON.stringify(other)));
  const [usual, mine] = [asShown(sizes[chosen.players]), ticked().map(answerOf)];
  const [added, removed] = [onlyIn(mine, usual), onlyIn(usual, mine)];
  const place = (answer) => `${answer.rule} ${answer[entryOf(answer).one_per]}`;
  const edited = [...added, ...removed].map(place);
  prefill([...sizes[players].filter((answer) => !edited.includes(place(answer))), ...added]);
  changed({ name: chosen.name, players, edited: edited.length > 0 });
}

function changed(game) {
  chosen = game;
  for (const button of $("presets").children) button.ariaPressed = button.value === chosen.name && !chosen.edited;
  const sizes = Object.keys(games.find(({ name }) => name === chosen.name).sizes);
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
$("players").onchange = () => resize($("players").value);
$("sections").oninput = () => changed({ ...chosen, edited: true });
$("form").onsubmit = submit;
$("open").disabled = false;

const kept = inBrowser.get("form");
try {
  prefill(kept.answers);
  changed(kept.chosen);
} catch {
  choose(games[0]); // A first visit.
}
