// The cards chosen for a pass or an exposure. They outlive redraws, as other seats act meanwhile.

/** For a pass, one slot for each card, null while it is empty. For an exposure, one for each card that may be. */
let slots = [];
let pickedFor = null;

export const isPicking = ({ phase, legal_cards }) => ["passing", "exposing"].includes(phase) && legal_cards.length > 0;

export function resetPicks({ view, decision }) {
  const now = isPicking(view) ? decision : null;
  if (now === pickedFor) return;
  pickedFor = now;
  slots = Array(now ? (view.phase === "passing" ? view.passing.count : view.legal_cards.length) : 0).fill(null);
}

export const picked = () => slots.filter(Boolean);

/** Pick a card or put it back. False if there is no room for it. */
export function togglePick(code) {
  const slot = slots.indexOf(slots.includes(code) ? code : null);
  if (slot >= 0) slots[slot] = slots[slot] ? null : code;
  return slot >= 0;
}

/** Pick the cards of an action. */
export function pickFrom(action, { passing }) {
  const cards = action.cards ?? (action.parcels ? passing.recipients.flatMap((to) => action.parcels[to]) : []);
  slots = slots.map((_, slot) => cards[slot] ?? null);
}

/** Whom a picked card goes to, or with null the next one. */
export const recipientOf = (code, { pass_to }) => pass_to[Math.max(slots.indexOf(code), 0)];

export function pickedAction(frame) {
  const { seat, phase, passing } = frame.view;
  if (phase === "exposing") return { type: "expose", seat, cards: picked() };
  if (passing.kind !== "scatter") return { type: "pass", seat, cards: picked() };
  const parcel = (to) => picked().filter((code) => recipientOf(code, frame) === to);
  return { type: "scatter", seat, parcels: Object.fromEntries(passing.recipients.map((to) => [to, parcel(to)])) };
}
