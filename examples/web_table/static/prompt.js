// The narrator's prompt, and the buttons that answer it. `table` is what table.js offers.
import { $, capitalised, el, listed } from "./dom.js";
import { t } from "./labels.js";
import { countToPick, picked, pickedAction, raisedCard } from "./picks.js";

const MOST_BUTTONS = 6;

const button = (id, label, onclick, more) => el("button", { id, className: "primary", onclick, ...more }, label);
const plain = (id, label, onclick) => button(id, label, onclick, { className: "" });
export const say = (text) => el("p", {}, text);

/** The button that sends the picked cards, once there are as many as it takes. */
function sendPicks(id, label, { view }, table) {
  const [count, needed] = [picked().length, countToPick(view)];
  return button(id, `${label} ${count}/${needed}`, () => table.act(pickedAction(table.frame)), { disabled: count < needed });
}

const passing = (frame, table) => [
  sendPicks("pass", t("Pass"), frame, table),
  frame.view.passing.may_decline && plain("decline", t("Decline"), () => table.act({ type: "decline", seat: frame.view.seat })),
];

const burying = (frame, table) => sendPicks("bury", t("Bury"), frame, table);

function exposing(frame, table) {
  const count = picked().length;
  return button("expose", count ? t("Expose {count}", { count }) : t("Expose none"), () => table.act(pickedAction(table.frame)));
}

function choosing({ view: { seat }, options }, table) {
  const answer = (option) => table.act({ type: "choose", seat, option });
  if (options.length <= MOST_BUTTONS) {
    return options.map(({ name, label }) => button(`option-${name}`, capitalised(label), () => answer(name)));
  }
  return [
    el("select", { id: "options", ariaLabel: t("Your answer") }, options.map(({ name, label }) => new Option(capitalised(label), name))),
    button("choose", t("Choose"), () => answer($("options").value)),
  ];
}

const playing = ({ view: { seat, may_claim } }, table) => [
  raisedCard() && button("play-raised", t("Play it"), () => table.act({ type: "play", seat, card: raisedCard() })),
  may_claim && button("claim", t("Claim the rest"), () => table.act({ type: "claim", seat })),
];

/** Offers a bot for those who keep the table waiting, whether or not their page is still open. */
function waiting({ view, players, covered, prompt }, table) {
  if (view.seat === null) return say(`${t("You are watching.")} ${prompt}`);
  const isGone = (seat) => !players[seat].online || table.idle.includes(seat);
  const gone = view.to_act.filter((seat) => !players[seat].bot && !covered.includes(seat) && isGone(seat));
  const label = t("Let a bot play for {names}", { names: listed(gone.map((seat) => players[seat].name)) });
  const cover = () => gone.forEach((seat) => table.move({ type: "cover", seat }));
  return [say(prompt), gone.length > 0 && button(`cover-${gone.join("-")}`, label, cover)];
}

export const againLabel = ({ next_table }) => (next_table ? t("Join the next match") : t("Play again"));

const over = (frame, table) => [
  say(`${frame.prompt} ${frame.outcome}`),
  frame.view.seat !== null && button("again", againLabel(frame), table.again),
  frame.view.seat === null && frame.next_table && el("a", { href: `/table.html?id=${frame.next_table}` }, t("Watch the next match")),
  el("a", { href: "/" }, t("Open a new table")),
];

export function prompt(frame, table) {
  const { seat, phase, to_act, is_over } = frame.view;
  if (is_over) return over(frame, table);
  if (frame.covered.includes(seat)) {
    return [say(t("A bot is playing for you.")), button("resume", t("Take my seat back"), () => table.move({ type: "resume" }))];
  }
  if (phase === "hand_over") {
    return [say(frame.prompt), seat !== null && button("next", t("Next hand"), () => table.act({ type: "next_hand" }))];
  }
  if (!to_act.includes(seat)) return waiting(frame, table);
  const buttons = { passing, exposing, choosing, playing, burying }[phase];
  // If one rule bars all the dim cards, it is said without being asked.
  const reasons = new Set(frame.hand.map(({ reason }) => reason).filter(Boolean));
  const why = phase === "playing" && reasons.size === 1 ? [...reasons] : [];
  return [say([frame.prompt, ...why].join(" ")), buttons(frame, table), plain("hint", t("Hint"), table.askHint)];
}
