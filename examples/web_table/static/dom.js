import { locale, t } from "./labels.js";

export const $ = (id) => document.getElementById(id);

const flat = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);

/** Make an element. Strings become text nodes, never markup, so a player's name is safe anywhere. */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** Replace an element's children. Lists are flattened, and false and null are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren(...flat(children));
  return parent;
}

/** Like fill, but elements that look the same stay, so that a redraw loses no focus and no click half made. */
export function refill(parent, ...children) {
  const nodes = flat(children).map((node) => [...parent.children].find((old) => old.isEqualNode(node)) ?? node);
  for (const old of [...parent.children]) if (!nodes.includes(old)) old.remove();
  nodes.forEach((node, index) => parent.children[index] === node || parent.insertBefore(node, parent.children[index]));
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`);

export const listed = (names) => new Intl.ListFormat(locale).format(names);

/** A name that is cut short if it must be, but keeps the number that tells it from another. */
export function nameTag(name) {
  const [, start, number] = name.match(/^(.+?)( \d{1,2})?$/su);
  return el("span", { className: "name", title: name }, el("bdi", {}, start), number && el("span", {}, number));
}

/** Say something on the line that is kept for it, in the dialog on top or else on the page. It covers nothing. */
export function notify(message) {
  const lines = document.querySelectorAll(":is(#room, #game):not([hidden]) .news, dialog[open] .news");
  if (lines.length > 0) fill([...lines].at(-1), message);
}

/** Copy a text box. Only HTTPS and this machine may use the clipboard, so elsewhere the text is left selected. */
export async function copy(box, button) {
  box.select();
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(box.value);
    button.textContent = t("Copied");
  } catch {
    button.textContent = t("Selected");
  }
  setTimeout(() => (button.textContent = label), 2000);
}
