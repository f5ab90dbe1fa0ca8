export const $ = (id) => document.getElementById(id);

/** Make an element. Strings become text nodes, never markup, so a player's name is safe anywhere. */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** Replace an element's children. Lists are flattened, and false and null are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return parent;
}

/** "first_trick" as "First trick". */
export const words = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`);

export function toast(message) {
  fill($("toast"), el("span", {}, message));
}
