// The cards chosen for a move that is not sent yet. They outlive redraws, as other seats act meanwhile, and a reload.
import { id } from "./connection.js";
import { inTab } from "./kept.js";

/** `slots` has a place for each card to pass, expose or bury, null while it is empty. `raised` is a card to play. */
let picks = inTab.get(`picks ${id}`, {});

function change(changes) {
  picks = { ...picks, ...changes };
  inTab.set(`picks ${id}`, picks);
}

export const isPicking = ({ phase, legal_cards }) => phase !== "playing" && legal_cards.length > 0;

/** How many cards a pass or a burial takes, or an exposure may. */
export const countToPick = ({ phase, passing, picked_up, legal_cards }) =>
  ({ passing: passing?.count, burying: picked_up?.length })[phase] ?? legal_cards.length;

/** Forget the picks if they were for another decision. */
export function resetPicks({ view, decision }) {
  const now = view.legal_cards.length > 0 ? decision : null;
  if (now === picks.decision) return;
  change({ decision: now, slots: Array(isPicking(view) ? countToPick(view) : 0).fill(null), raised: null });
}

export const picked = () => picks.slots.filter(Boolean);
export const raisedCard = () => picks.raised;
export const raise = (code) => change({ raised: code });

/** Pick a card or put it back. False if there is no room for it. */
export function togglePick(code) {
  const { slots } = picks;
  const slot = slots.indexOf(slots.includes(code) ? code : null);
  if (slot >= 0) change({ slots: slots.with(slot, slots[slot] ? null : code) });
  return slot >= 0;
}

/** The cards of an action, in the order in which they would be picked. */
export function cardsOf({ card, cards, parcels }, { passing }) {
  if (parcels) return [...new Set(passing.recipients)].flatMap((to) => parcels[to]);
  return cards ?? (card ? [card] : []);
}

export function pickFrom(action, view) {
  const cards = cardsOf(action, view);
  change({ slots: picks.slots.map((_, slot) => cards[slot] ?? null), raised: action.card });
}

export const recipientOf = (code, { pass_to }) => pass_to[picks.slots.indexOf(code)];

export function pickedAction(frame) {
  const { seat, phase, passing } = frame.view;
  const type = { exposing: "expose", burying: "bury" }[phase] ?? (passing.kind === "scatter" ? "scatter" : "pass");
  if (type !== "scatter") return { type, seat, cards: picked() };
  const parcel = (to) => picked().filter((code) => recipientOf(code, frame) === to);
  return { type, seat, parcels: Object.fromEntries(passing.recipients.map((to) => [to, parcel(to)])) };
}
