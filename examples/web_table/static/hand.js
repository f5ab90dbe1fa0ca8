// The player's cards, and whatever the view asks of them.
import { card } from "./cards.js";
import { $, el, fill, toast, words } from "./dom.js";

// One slot for each card to pass, null while it is empty. It outlives redraws, as other seats pass meanwhile.
let picks = [];
let pickedInHand = null;

const button = (label, onclick, more) => el("button", { className: "primary", onclick, ...more }, label);
const say = (text) => el("p", {}, text);

/** Whom the card in a slot goes to. The slots are shared evenly among the recipients. */
const recipient = ({ recipients, count }, slot) => recipients[Math.floor((slot * recipients.length) / count)];

function passAction({ seat, passing }) {
  if (passing.kind !== "scatter") return { type: "pass", seat, cards: picks };
  const parcel = (to) => picks.filter((_, slot) => recipient(passing, slot) === to);
  return { type: "scatter", seat, parcels: Object.fromEntries(passing.recipients.map((to) => [to, parcel(to)])) };
}

function passPrompt({ view, players }, act) {
  const { passing, seat } = view;
  const next = picks.indexOf(null);
  const target = players[recipient(passing, Math.max(next, 0))]?.name ?? "the mix";
  const cards = passing.count === 1 ? "a card" : `${passing.count} cards`;
  let text = `Pick ${cards} for ${target}.`;
  if (passing.kind === "scatter") text = next < 0 ? "Ready to pass." : `Pick a card for ${target}.`;
  const label = `Pass ${picks.filter(Boolean).length}/${passing.count}`;
  return [
    say(text),
    button(label, () => act(passAction(view)), { disabled: next >= 0 }),
    passing.may_decline && button("Decline", () => act({ type: "decline", seat }), { className: "" }),
  ];
}

function prompt(frame, act) {
  const { view, players } = frame;
  const { seat, phase, choice } = view;
  if (view.is_over) return [say("The match is over."), el("a", { href: "/" }, "Open a new table")];
  if (phase === "hand_over") {
    return [say("The hand is over."), seat !== null && button("Next hand", () => act({ type: "next_hand" }))];
  }
  if (!view.to_act.includes(seat)) {
    const names = new Intl.ListFormat("en-GB").format(view.to_act.map((other) => players[other].name));
    return say(`${seat === null ? "You are watching. " : ""}Waiting for ${names}…`);
  }
  if (phase === "passing") return passPrompt(frame, act);
  if (phase === "playing") return say("Your turn.");
  const answer = (option) => button(words(option), () => act({ type: "choose", seat, option }));
  return [say(choice.prompt), choice.options.map(answer)];
}

/** With `news`, that is shown in place of the prompt, and no card can be played. */
export function drawHand(frame, act, news) {
  const { view, players } = frame;
  const asked = !news && view.legal_cards.length > 0;
  const picking = asked && view.phase === "passing";
  if (!picking || pickedInHand !== view.hand_number) picks = picking ? Array(view.passing.count).fill(null) : [];
  pickedInHand = picking ? view.hand_number : null;

  function click(code) {
    if (news) return;
    if (code in view.reasons) return toast(view.reasons[code].message); // A touch screen has no tooltips.
    if (!picking) return act({ type: "play", seat: view.seat, card: code });
    const slot = picks.indexOf(picks.includes(code) ? code : null);
    if (slot >= 0) picks[slot] = picks[slot] ? null : code;
    drawHand(frame, act);
  }

  const bright = asked ? view.legal_cards : view.could_follow;
  const cards = view.hand.map((code) => {
    const node = Object.assign(card(code, "button"), { id: `card-${code}`, onclick: () => click(code) });
    node.title = view.reasons[code]?.message ?? "";
    node.ariaDisabled = !asked || code in view.reasons;
    node.classList.toggle("dim", !news && bright.length > 0 && !bright.includes(code));
    if (picking) node.ariaPressed = picks.includes(code);
    if (picks.includes(code) && view.passing.kind === "scatter") {
      node.append(el("small", {}, players[recipient(view.passing, picks.indexOf(code))].name));
    }
    return node;
  });
  const focused = document.activeElement.id;
  fill($("hand"), cards);
  fill($("prompt"), news ? say(news) : prompt(frame, act));
  if (focused.startsWith("card-")) $(focused)?.focus({ preventScroll: true });
}

/** Picks the cards of a pass, or points at the card or the answer. The player still makes the move. */
export function showHint(frame, act, action) {
  if (action.type === "play") {
    $(`card-${action.card}`).classList.add("hinted");
    $(`card-${action.card}`).focus({ preventScroll: true });
    return toast("Hint: play the raised card.");
  }
  if (action.type === "choose") return toast(`Hint: ${words(action.option)}.`);
  if (action.type === "decline") return toast("Hint: decline the pass.");
  picks = action.cards ?? frame.view.passing.recipients.flatMap((to) => action.parcels[to]);
  drawHand(frame, act);
  toast("Hint: pass the raised cards.");
}
