// The lobby: a game to start from, its rules, and each problem beside the field that causes it.
import { $, el, fill } from "./dom.js";
import { answerOf, row } from "./fields.js";
import { inBrowser } from "./kept.js";
import { language, refusal, t } from "./labels.js";

const PATIENCE_MS = 15000;
const { entries, games, distances } = await (await fetch(`/api/form?language=${language}`)).json();
let chosen; // The game that the form started from, and the number of players that it is fitted to.
let checks = 0;

const ticked = () => [...document.querySelectorAll(".rule:has(.toggle:checked)")];
const seats = () => document.querySelector('[data-rule="Players"] [name="count"]');

const post = (path, rows) =>
  fetch(`${path}?language=${language}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(rows.map(answerOf)),
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => ({ problems: [t("The server does not answer.")] }));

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
  changed({ name: game.name, players: game.players });
}

const entryOf = ({ rule }) => entries.find(({ name }) => name === rule);
const asShown = (answers) => answers.map((answer) => answerOf(row(entryOf(answer), answer, distances)));
const onlyIn = (these, those) => these.filter((one) => !those.some((other) => JSON.stringify(one) === JSON.stringify(other)));

/** How `mine` differs from `usual`: the answers added, and those removed. */
function edits(usual, mine) {
  [usual, mine] = [asShown(usual), asShown(mine)];
  return [onlyIn(mine, usual), onlyIn(usual, mine)];
}

/** `answers`, with the same edits made to them. They keep their own number of players. */
function edited(answers, [added, removed]) {
  const place = (answer) => `${answer.rule} ${answer[entryOf(answer).one_per]}`;
  const isEdit = ({ rule }) => rule !== "Players";
  const places = [...added, ...removed].filter(isEdit).map(place);
  return [...answers.filter((answer) => !places.includes(place(answer))), ...added.filter(isEdit)];
}

/** A game's rules for so many players. One that has no such size is fitted as the standard game is. */
function fitted(name, players) {
  const [game, standard] = [games.find((each) => each.name === name), games[0]];
  return game.sizes[players] ?? edited(standard.sizes[players], edits(standard.sizes[game.players], game.sizes[game.players]));
}

/** Fit the form to the number in Seats, and keep the player's edits. */
function resize(players) {
  prefill(edited(fitted(chosen.name, players), edits(fitted(chosen.name, chosen.players), ticked().map(answerOf))));
  changed({ name: chosen.name, players });
  seats().focus({ preventScroll: true });
}

/** A game is lit, and named, only while the form holds exactly its rules. */
function changed(game) {
  chosen = game;
  const [answers, count] = [ticked().map(answerOf), seats().value];
  const same = games.findLast(({ sizes }) => sizes[count] && edits(sizes[count], answers).flat().length === 0);
  for (const button of $("presets").children) button.ariaPressed = button.value === same?.name;
  fill($("summary"), count in games[0].sizes && t("{game} for {count}", { game: same?.label ?? t("House rules"), count }));
  inBrowser.set("form", { chosen, answers });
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
  fill($("problems"), [...fields, ...problems.map((message) => ({ message: refusal(message) }))].map((problem) => point(problem, rows)));
}

async function submit(event) {
  event.preventDefault();
  $("open").disabled = true; // So that a double click opens one table.
  const { id, problems } = await post("/api/tables", ticked());
  if (id) return location.assign(`/table.html?id=${id}`);
  $("open").disabled = false;
  await check();
  if ($("problems").querySelector(".fault")) $("problems").querySelector(".fault button")?.click();
  else fill($("problems"), problems.map((problem) => el("li", { className: "fault" }, refusal(problem))));
}

fill($("presets"), games.map((game) =>
  el("button", { type: "button", value: game.name, onclick: () => choose(game) }, el("b", {}, game.label), el("small", {}, game.help))));
$("sections").oninput = ({ target }) => (target === seats() && target.value in games[0].sizes ? resize(target.value) : changed(chosen));
$("form").onsubmit = submit;
$("open").disabled = false;
addEventListener("pageshow", () => ($("open").disabled = false)); // The Back button brings the page back as it was left.

const kept = inBrowser.get("form");
try {
  prefill(kept.answers);
  changed(kept.chosen);
} catch {
  choose(games[0]); // A first visit.
}
