// The house-rules form. Every module, option and label comes from hearts.catalogue.
import { make, part } from "./dom.js";

function field(option, answer) {
  const value = answer[option.name] ?? option.default;
  let input;
  if (option.type === "boolean") {
    input = make("input", { type: "checkbox", checked: value });
  } else if (option.type === "choice") {
    input = make("select", {}, ...option.captions.map(({ name, label }) => new Option(label, name)));
    input.value = value;
  } else {
    input = make("input", { type: "text", value: [value ?? ""].flat().join(option.type === "cards" ? " " : ", ") });
  }
  input.oninput = () => (answer[option.name] = option.type === "boolean" ? input.checked : input.value);
  const words = option.type === "list" && option.choices.length ? ` (${option.choices.join(", ")})` : "";
  return make("label", {}, `${option.label} `, input, make("span", { className: "help" }, option.help + words));
}

// Draws the form, and returns a function that gives the answers as they stand.
export function drawForm({ entries, presets }, onChange) {
  let answers;

  function module(entry) {
    const own = answers.filter(({ rule }) => rule === entry.name);
    const id = `play-module-${entry.name}`;
    const change = (next) => {
      answers = next;
      draw();
      document.getElementById(id).focus();
      onChange();
    };
    const add = () => change([...answers.filter(({ rule }) => !entry.replaces.includes(rule)), { rule: entry.name }]);
    const remove = (gone) => change(answers.filter((answer) => !gone.includes(answer)));
    const button = (label, onclick) => make("button", { type: "button", onclick }, label);
    const box = make("input", { type: "checkbox", id, checked: own.length > 0 });
    box.onclick = () => (box.checked ? add() : remove(own));
    const rows = own.map((answer) => {
      const fields = entry.options.map((option) => field(option, answer));
      if (own.length > 1) fields.push(button("Remove", () => remove([answer])));
      return make("div", { className: "options" }, ...fields);
    });
    if (entry.one_per && own.length) rows.push(make("div", { className: "options" }, button("Add another", add)));
    const summary = make("span", { className: "help" }, entry.summary);
    return make("div", { className: "module" }, make("label", {}, box, " ", make("b", {}, entry.label), summary), ...rows);
  }

  function draw() {
    const sections = [...new Set(entries.map(({ section }) => section))].map((name) =>
      make("fieldset", {}, make("legend", {}, name), ...entries.filter(({ section }) => section === name).map(module)),
    );
    part("modules").replaceChildren(...sections);
  }

  function usePreset() {
    const preset = presets[part("preset").selectedIndex];
    answers = structuredClone(preset.answers);
    part("preset-help").textContent = preset.help;
    draw();
  }

  part("preset").replaceChildren(...presets.map(({ name, label }) => new Option(label, name)));
  part("preset").onchange = usePreset;
  part("form").onchange = onChange;
  usePreset();
  return () => answers;
}
