// What the view asks of the player, and the buttons that answer it. `table` is what table.js offers.
import { $, el, listed, words } from "./dom.js";
import { picked, pickedAction, recipientOf } from "./picks.js";

const MOST_BUTTONS = 6;

const button = (id, label, onclick, more) => el("button", { id, className: "primary", onclick, ...more }, label);
const plain = (id, label, onclick) => button(id, label, onclick, { className: "" });
export const say = (text) => el("p", {}, text);

function pass({ view, players }, table) {
  const { passing, seat } = view;
  const ready = picked().length === passing.count;
  const target = players[recipientOf(null, table.frame)]?.name ?? "the mix";
  let text = `Pick ${passing.count === 1 ? "a card" : `${passing.count} cards`} for ${target}.`;
  if (passing.kind === "scatter") text = ready ? "Ready to pass." : `Pick a card for ${target}.`;
  return [
    say(text),
    button("pass", `Pass ${picked().length}/${passing.count}`, () => table.act(pickedAction(table.frame)), { disabled: !ready }),
    passing.may_decline && plain("decline", "Decline", () => table.act({ type: "decline", seat })),
  ];
}

function expose({ view }, table) {
  const count = picked().length;
  const [text, label] = view.legal_cards.length > 0
    ? ["Pick any cards to expose.", `Expose ${count || "none"}`]
    : ["You have nothing to expose.", "Ready"];
  return [say(text), button("expose", label, () => table.act(pickedAction(table.frame)))];
}

function choose({ view: { seat }, question, options }, table) {
  const answer = (option) => table.act({ type: "choose", seat, option });
  if (options.length <= MOST_BUTTONS) {
    return [say(question), options.map(({ name, label }) => button(`option-${name}`, words(label), () => answer(name)))];
  }
  return [
    say(question),
    el("select", { id: "options", ariaLabel: "Your answer" }, options.map(({ name, label }) => el("option", { value: name }, words(label)))),
    button("choose", "Choose", () => answer($("options").value)),
  ];
}

const play = ({ view: { seat, may_claim } }, table) => [
  say("Your turn."),
  may_claim && button("claim", "Claim the rest", () => table.act({ type: "claim", seat })),
];

function wait({ view, players, covered }, table) {
  const names = (seats) => listed(seats.map((seat) => players[seat].name));
  const away = view.to_act.filter((seat) => !players[seat].bot && !players[seat].online && !covered.includes(seat));
  const watching = view.seat === null ? "You are watching. " : "";
  if (away.length === 0) {
    return say(`${watching}Waiting for ${view.to_act.length > 3 ? `${view.to_act.length} players` : names(view.to_act)}…`);
  }
  const cover = () => away.forEach((seat) => table.move({ type: "cover", seat }));
  return [
    say(`${watching}${names(away)} ${away.length > 1 ? "are" : "is"} away.`),
    view.seat !== null && button(`cover-${away.join("-")}`, "Let a bot play", cover),
  ];
}

function over({ view, next_table }, table) {
  return [
    say("The match is over."),
    view.seat !== null && button("again", next_table ? "Join the next match" : "Play again", table.again),
    view.seat === null && next_table && el("a", { href: `/table.html?id=${next_table}` }, "Watch the next match"),
    el("a", { href: "/" }, "Open a new table"),
  ];
}

export function prompt(frame, table) {
  const { seat, phase, to_act, is_over } = frame.view;
  if (is_over) return over(frame, table);
  if (phase === "hand_over") {
    return [say("The hand is over."), seat !== null && button("next", "Next hand", () => table.act({ type: "next_hand" }))];
  }
  if (!to_act.includes(seat)) return wait(frame, table);
  const ask = { passing: pass, exposing: expose, choosing: choose, playing: play }[phase];
  return [ask(frame, table), plain("hint", "Hint", table.askHint)];
}
