export const part = (name) => document.getElementById(`play-${name}`);

// Makes an element. Strings among the children stay text.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
