// How a card looks. The server writes one as rank and suit, "QS", with a mark for the second deck, "QS'". "X1" is a joker.
import { el } from "./dom.js";
import { t } from "./labels.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const SUIT_NAMES = { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") };
const RANK_NAMES = { T: "10", J: t("jack"), Q: t("queen"), K: t("king"), A: t("ace") };

function face([rank, suit]) {
  if (rank === "X") return { index: "Jk", pip: "★", kind: "joker", name: t("joker") };
  const [symbol, kind] = SUITS[suit];
  const pip = `${symbol}\uFE0E`; // Text, not an emoji.
  const name = t("{rank} of {suit}", { rank: RANK_NAMES[rank] ?? rank, suit: SUIT_NAMES[suit] });
  return { index: rank === "T" ? "10" : rank, pip, kind, name };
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

/** A card of a trick, struck out if it is among the trick's `cancelled` cards. */
export function playedCard(code, cancelled = []) {
  const node = card(code);
  if (node.classList.toggle("cancelled", cancelled.includes(code))) node.ariaLabel += `, ${t("cancelled")}`;
  return node;
}

/** A row of small cards. */
export const smallCards = (codes, cancelled) => el("div", { className: "small-cards" }, codes.map((code) => playedCard(code, cancelled)));

export const pointsBadge = (points) => (points === 0 ? "" : el("span", { className: points < 0 ? "points bonus" : "points" }, points));
