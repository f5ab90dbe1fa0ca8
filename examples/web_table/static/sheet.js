// The score sheet: a row per hand, with the latest one itemised, and where its points came from.
import { send } from "./connection.js";
import { $, el, fill, nameTag, refill, signed } from "./dom.js";
import { fact } from "./facts.js";
import { t } from "./labels.js";
import { closingEvents } from "./log.js";
import { againLabel } from "./prompt.js";
import { askForReview } from "./review.js";

function scores({ view, players, partners, side_totals, item_labels }, joined) {
  // Partners stand next to each other.
  const seats = partners.length > 0 ? partners.flat() : [...players.keys()];
  const row = (className, label, cell) =>
    el("tr", { className }, el("th", { scope: "row" }, label), seats.map((seat) => el("td", {}, cell(seat))));
  const bySide = (tag, cell) => partners.map((side, index) => el(tag, { colSpan: side.length }, cell(index)));

  function items(result) {
    return [...new Set(item_labels)].map((label) =>
      row("item", label, (seat) => {
        const own = result.items.filter((item, index) => item_labels[index] === label && item.seats.includes(seat));
        return own.length > 0 && signed(own.reduce((sum, item) => sum + item.points, 0));
      }));
  }

  const asText = (hand) => el("button",
    { className: "link", title: t("Copy this hand as text"), disabled: !joined, onclick: () => send({ type: "record", hand }) },
    t("Hand {number}", { number: hand }));
  const hands = view.results.map((result) => [
    row("", asText(result.hand_number), (seat) => result.points[seat]),
    result === view.results.at(-1) && items(result),
    result.resets.some(Boolean) &&
      row("item", t("Reset"), (seat) => result.resets[seat] !== 0 && signed(result.resets[seat])),
  ]);
  const names = seats.map((seat) =>
    el("th", { scope: "col", className: view.winners.includes(seat) ? "winner" : "" }, nameTag(players[seat].name)));
  const sided = partners.length > 0;
  return el("table", { className: seats.length > 5 ? "crowded" : "" },
    el("thead", {},
      sided && el("tr", { className: "sides" }, el("td"), bySide("th", (index) => t("Side {number}", { number: index + 1 }))),
      el("tr", {}, el("td"), names)),
    el("tbody", {}, hands),
    el("tfoot", {},
      row("totals", t("Total"), (seat) => view.scores[seat]),
      sided && el("tr", { className: "sides" }, el("th", { scope: "row" }, t("Side")), bySide("td", (index) => side_totals[index]))));
}

/** The scoring cards that each seat took, and how any came to it other than in a trick. */
const sources = ({ view, players, scored_cards }) => [
  el("h2", {}, t("Points in hand {number}", { number: view.hand_number })),
  closingEvents().map(({ message, type, cards }) =>
    fact(message, type === "cards_captured" ? cards.filter((card) => scored_cards.flat().includes(card)) : [])),
  scored_cards.map((cards, seat) => cards.length > 0 && fact(nameTag(players[seat].name), cards)),
];

export function drawSheet(table) {
  const { frame, joined } = table;
  const { seat, is_over, results } = frame.view;
  const hand = results.at(-1)?.hand_number;
  fill($("sheet-title"), frame.outcome ?? t("Score sheet"));
  refill($("scores"), scores(frame, joined));
  $("ending").classList.toggle("reached", is_over);
  // They stay once someone has dealt the next hand, for whoever is still reading.
  if (frame.scored_cards.length > 0) fill($("sources"), sources(frame));
  const offer = (id, isOffered, onclick) => Object.assign($(id), { hidden: !isOffered, disabled: !joined, onclick });
  offer("as-text", hand, () => send({ type: "record", hand }));
  offer("ask-review", hand && seat !== null, () => askForReview(hand));
  fill(offer("sheet-again", is_over && seat !== null, table.again), againLabel(frame));
  fill($("continue"), is_over || !joined ? t("Close") : t("Continue")).classList.toggle("primary", $("sheet-again").hidden);
}

export function showSheet() {
  if (!$("sheet").open) $("sheet").showModal();
  fill($("sheet").querySelector(".news"));
  $("scores").scrollTop = $("scores").scrollHeight;
}
