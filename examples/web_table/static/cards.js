// How a card looks. The server writes one as rank and suit, "QS", with a mark for the second deck, "QS'". "X1" is a joker.
import { el } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

function face([rank, suit]) {
  if (rank === "X") return { index: "Jk", pip: "★", kind: "joker", name: "joker" };
  const [symbol, kind] = SUITS[suit];
  const pip = `${symbol}\uFE0E`; // Text, not an emoji.
  return { index: rank === "T" ? "10" : rank, pip, kind, name: `${RANKS[rank] ?? rank} of ${kind}` };
}

export function card(code, tag = "span") {
  const { index, pip, kind, name } = face(code);
  const node = el(tag, { className: `card ${kind}`, ariaLabel: name },
    el("span", { className: "index" }, index, el("br"), pip),
    el("span", { className: "pip" }, pip));
  if (tag === "span") node.role = "img";
  node.dataset.card = code;
  return node;
}

/** A row of small cards. */
export const smallCards = (codes) => el("div", { className: "small-cards" }, codes.map((code) => card(code)));
