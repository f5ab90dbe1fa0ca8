// The log, and what the page picks out of this hand's events. The sentences are the server's.
import { $, el, fill } from "./dom.js";
import { t } from "./labels.js";

const MAX_LOG = 600;
/** The felt, the prompt or the sheet shows these, so they are not news. */
const ROUTINE = ["card_played", "seat_passed", "trick_won", "trick_carried", "hand_scored", "match_over"];
let thisHand = [];

const isA = (...types) => (event) => types.includes(event.type);

export function addToLog(events) {
  for (const event of events) {
    if (event.type === "hand_dealt") thisHand = [];
    thisHand.push(event);
  }
  $("log").prepend(...events.map((event) => el("li", { className: event.type }, event.message)).reverse());
  while ($("log").children.length > MAX_LOG) $("log").lastChild.remove();
}

export function restartLog(events) {
  thisHand = [];
  fill($("log"));
  addToLog(events);
}

/** What is worth saying of one move, for a player who is not reading the log. Several draws are one sentence. */
export function headline(events, { view, players }) {
  const isInPrompt = (event) => event.type === "kitty_taken" && view.phase === "burying";
  const isNews = (event) => !ROUTINE.includes(event.type) && event.cards?.length !== 0 && !isInPrompt(event);
  const sentences = events.filter(isNews).map((event) => {
    if (event.type === "cards_exchanged" && view.received.length > 0) return t("The blue cards are new in your hand.");
    const count = events.filter((other) => other.type === "card_drawn" && other.seat === event.seat).length;
    if (event.type !== "card_drawn" || count === 1) return event.message;
    return event.seat === view.seat
      ? t("You drew {count} cards.", { count })
      : t("{name} drew {count} cards.", { name: players[event.seat].name, count });
  });
  return [...new Set(sentences)].join(" ");
}

/** The cards that a seat drew the last time that it drew any. */
export function lastDrawn(seat) {
  const own = thisHand.filter((event) => event.seat === seat);
  const untilThen = own.slice(0, own.findLastIndex(isA("card_drawn")) + 1);
  return untilThen.slice(untilThen.findLastIndex(isA("card_played")) + 1).filter(isA("card_drawn")).map(({ card }) => card);
}

export const lastTrickEvent = () => thisHand.findLast(isA("trick_won", "trick_carried"));

/** What the rules announced before the first card, which holds for the whole hand. */
export function openingEvents() {
  const firstCard = thisHand.findIndex(isA("card_played"));
  return thisHand.slice(0, firstCard < 0 ? undefined : firstCard).filter(isA("rule_event"));
}

/** What went into the score besides the tricks that were won: the kitty, and whatever followed the last trick. */
export function closingEvents() {
  const last = thisHand.indexOf(lastTrickEvent());
  return thisHand.filter((event, index) =>
    isA("kitty_taken", "cards_buried")(event) || (index >= last && (event.type === "trick_carried" || !ROUTINE.includes(event.type))));
}
