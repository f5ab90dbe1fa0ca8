// How a card looks. The server writes one as rank and suit: "QS", "TH".
import { el } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

export function card(code, tag = "span") {
  const [rank, suit] = code;
  const [symbol, name] = SUITS[suit];
  const pip = `${symbol}\uFE0E`; // Text, not an emoji.
  const node = el(tag, { className: `card ${name}`, ariaLabel: `${RANKS[rank] ?? rank} of ${name}` },
    el("span", { className: "index" }, rank === "T" ? "10" : rank, el("br"), pip),
    el("span", { className: "pip" }, pip));
  if (tag === "span") node.role = "img";
  node.dataset.card = code;
  return node;
}

/** A row of small cards. */
export const smallCards = (codes) => el("div", { className: "small-cards" }, codes.map((code) => card(code)));
