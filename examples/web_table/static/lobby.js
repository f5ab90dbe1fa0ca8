// The house-rules form. Every field comes from hearts.catalogue, so a new rule needs no code here.
import { $, el, fill } from "./dom.js";

const { entries, presets } = await (await fetch("/api/form")).json();

function field(option, value) {
  let input;
  if (option.type === "boolean") {
    input = el("input", { type: "checkbox", checked: value });
  } else if (option.type === "choice") {
    const choice = ({ name, label, help }) => el("option", { value: name, title: help, selected: name === value }, label);
    input = el("select", {}, option.captions.map(choice));
  } else if (option.type === "integer") {
    input = el("input", { type: "number", min: option.minimum, max: option.maximum, value });
  } else {
    const placeholder = { card: "JD", cards: "2C, 2D" }[option.type] ?? "";
    input = el("input", { type: "text", placeholder, value: [value ?? []].flat().join(", ") });
  }
  input.name = option.name;
  const hint = option.type === "list" && option.choices.length > 0 && el("small", {}, option.choices.join(", "));
  return el("label", { className: option.type }, el("span", {}, option.help), input, hint);
}

/** One rule. Without an answer it is switched off, and its options show their defaults. */
function row(entry, answer) {
  const group = [entry.name, ...entry.replaces].sort().join();
  const toggle = el("input", {
    className: "toggle",
    type: entry.required ? "radio" : "checkbox",
    name: group,
    checked: Boolean(answer),
  });
  const fields = entry.options.map((option) => field(option, answer?.[option.name] ?? option.default));
  const title = el("label", { title: entry.rulings.join("\n\n") }, toggle, el("b", {}, entry.label));
  title.append(el("small", {}, entry.summary));
  const node = el("div", { className: "rule" }, title, el("div", { className: "options" }, fields));
  node.dataset.rule = entry.name;
  // A rule that may be held several times always offers one more.
  if (entry.one_per && !answer) toggle.addEventListener("change", () => node.after(row(entry)), { once: true });
  return node;
}

function rows(entry, answers) {
  const held = answers.filter((answer) => answer.rule === entry.name).map((answer) => row(entry, answer));
  return held.length > 0 && !entry.one_per ? held : [...held, row(entry)];
}

function prefill(name) {
  const sections = [...new Set(entries.map((entry) => entry.section))].map((section) => {
    const rules = entries.filter((entry) => entry.section === section).map((entry) => rows(entry, presets[name]));
    return el("section", { className: "panel" }, el("h2", {}, section), rules);
  });
  fill($("sections"), sections);
  fill($("problems"));
  markPreset(name);
}

function markPreset(name) {
  for (const button of $("presets").children) button.ariaPressed = button.textContent === name;
}

function answers() {
  return [...document.querySelectorAll(".rule:has(.toggle:checked)")].map((rule) => {
    const inputs = [...rule.querySelectorAll(".options [name]")];
    const values = inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]);
    return { rule: rule.dataset.rule, ...Object.fromEntries(values) };
  });
}

async function submit(event) {
  event.preventDefault();
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(answers()) };
  const { id, problems } = await fetch("/api/tables", request)
    .then((response) => response.json())
    .catch(() => ({ problems: ["The server does not answer."] }));
  if (id) location.assign(`/table.html?id=${id}`);
  else fill($("problems"), problems.map((problem) => el("li", {}, problem)));
}

const names = Object.keys(presets);
fill($("presets"), names.map((name) => el("button", { type: "button", onclick: () => prefill(name) }, name)));
prefill(names[0]);
$("form").oninput = () => markPreset(null);
$("form").onsubmit = submit;
