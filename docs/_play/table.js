// Draws what game.py sends. It knows no rule of Hearts.
import { make, part } from "./dom.js";

const picture = (card) => make("img", { src: `data:image/svg+xml,${encodeURIComponent(card.picture)}`, alt: card.name });

function explain({ reason, code }) {
  part("reason").replaceChildren(...(reason ? [`${reason} `, make("code", {}, code)] : []));
}

// A refused card or button can still take the focus, so that its reason can be read.
function control(item, key, content, act) {
  const button = make("button", { type: "button", title: item.reason ?? "" }, content);
  button.dataset.key = key;
  button.setAttribute("aria-disabled", Boolean(item.reason));
  button.onfocus = button.onpointerenter = () => explain(item);
  button.onclick = () => (item.reason ? explain(item) : act());
  return button;
}

function heldCard(card, picking, act) {
  const button = control(card, card.card, picture(card), () => act("card", card.card));
  button.classList.toggle("new", card.new);
  if (picking) button.setAttribute("aria-pressed", card.picked > 0);
  if (card.picked) button.append(make("span", { className: "order" }, card.picked));
  return button;
}

function playedCard(card) {
  const caption = make("figcaption", {}, card.seat, card.cancelled ? " (cancelled)" : "");
  return make("figure", { className: card.cancelled ? "cancelled" : "" }, picture(card), caption);
}

function seat({ name, facts, to_act }) {
  return make("div", { className: to_act ? "to-act" : "" }, make("b", {}, name), ...facts.map((f) => make("span", {}, f)));
}

// Changes a scrolling box, and follows its end unless the reader has scrolled back.
function follow(box, change) {
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  change();
  if (atEnd) box.scrollTop = box.scrollHeight;
}

export function drawTable(screen, act) {
  const table = part("table");
  const focused = table.contains(document.activeElement) && document.activeElement;
  part("seats").replaceChildren(...screen.seats.map(seat));
  part("piles").textContent = screen.piles;
  const lines = screen.trick_is_over ? ["Last trick"] : [];
  part("trick").replaceChildren(...screen.trick.map(playedCard), ...lines.map((line) => make("p", {}, line)));
  if (part("prompt").textContent !== screen.prompt) part("prompt").textContent = screen.prompt;
  const items = screen.score_items.map((line) => make("p", {}, line));
  part("hand").replaceChildren(...screen.hand.map((card) => heldCard(card, screen.picking, act)), ...items);
  part("buttons").replaceChildren(
    ...screen.buttons.map((each) => control(each, each.name, each.name, () => act("button", each.name))),
  );
  explain({});
  part("rules").textContent = screen.rules;
  const log = part("log");
  follow(log, () => log.append(...screen.log.slice(log.children.length).map((line) => make("p", {}, line))));
  follow(part("program"), () => (part("program").textContent = screen.program));
  if (focused) {
    const same = [...table.querySelectorAll("button")].find(({ dataset }) => dataset.key === focused.dataset.key);
    (same ?? table.querySelector("[aria-disabled=false]") ?? table).focus({ preventScroll: true });
  }
}

part("table").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  const buttons = [...part("table").querySelectorAll("button")];
  buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length)?.focus();
  event.preventDefault();
};
