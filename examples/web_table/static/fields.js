// The fields of the house-rules form. Every one comes from hearts.catalogue, so a new rule needs no code here.
import { el, fill } from "./dom.js";
import { t } from "./labels.js";

const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

/** A menu, and the line of help for whatever is chosen in it. */
function menu(captions, value, properties) {
  const known = captions.some(({ name }) => name === `${value}`);
  const select = el("select", properties, captions.map(({ name, label }) => el("option", { value: name }, label)));
  const help = el("small");
  select.onchange = () => fill(help, captions[select.selectedIndex].help);
  if (known) select.value = value;
  select.onchange();
  return [select, help];
}

/** A menu for each item of a list. */
function menus(option, captions, values) {
  const list = el("ol");
  const item = (value) => {
    const [select, help] = menu(captions, value, { ariaLabel: option.label });
    const node = el("li", {}, select, el("button", { type: "button" }, t("Remove")), help);
    node.querySelector("button").onclick = () => (node.remove(), changed(list));
    return node;
  };
  const add = el("button", { type: "button", onclick: () => (list.append(item()), changed(list)) }, t("Add one"));
  return [fill(list, (values ?? [undefined]).map(item)), add];
}

function field(option, value, distances) {
  const { name, type, minimum: min, maximum: max } = option;
  let input;
  if (type === "boolean") input = el("input", { name, type: "checkbox", checked: value });
  else if (type === "integer") input = el("input", { name, type: "number", min, max, value });
  else if (type === "choice") input = menu(option.captions, value, { name });
  else if (type === "list") input = menus(option, [...option.captions, ...(min === null ? [] : distances)], value);
  else {
    const placeholder = { card: "JD", cards: "2C, 2D" }[type] ?? "";
    input = el("input", { name, type: "text", placeholder, value: [value ?? []].flat().join(", ") });
  }
  const title = el("span", {}, option.label, " ", el("small", {}, option.help));
  const node = el("div", { className: `field ${type}` }, el(type === "list" ? "div" : "label", {}, title, input));
  node.dataset.option = name;
  return node;
}

function valueOf(field) {
  const inputs = [...field.querySelectorAll("input, select")];
  if (field.matches(".list")) return inputs.map((input) => input.value);
  return field.matches(".boolean") ? inputs[0].checked : inputs[0].value;
}

/** One rule. Without an answer it is switched off, and its options show their defaults. */
export function row(entry, answer, distances) {
  const toggle = el("input", {
    className: "toggle",
    type: entry.required ? "radio" : "checkbox",
    name: [entry.name, ...entry.replaces].sort().join(),
    checked: Boolean(answer),
  });
  const fields = entry.options.map((option) => field(option, answer?.[option.name] ?? option.default, distances));
  const title = el("label", {}, toggle, el("b", {}, entry.label), el("small", {}, entry.summary));
  const node = el("div", { className: "rule" }, title, el("div", { className: "options" }, fields));
  node.dataset.rule = entry.name;
  // A rule that may be held several times always offers one more.
  if (entry.one_per && !answer) toggle.addEventListener("change", () => node.after(row(entry, null, distances)), { once: true });
  return node;
}

/** What a row says, as hearts.catalogue reads it. */
export function answerOf(row) {
  const values = [...row.querySelectorAll(".field")].map((field) => [field.dataset.option, valueOf(field)]);
  return { rule: row.dataset.rule, ...Object.fromEntries(values) };
}
