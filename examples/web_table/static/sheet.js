// The score sheet: a row per hand, with the latest one itemised.
import { send } from "./connection.js";
import { $, el, fill, listed, nameTag, refill, signed } from "./dom.js";

export function drawSheet({ view, players, partners, side_totals }) {
  // Partners stand next to each other.
  const seats = partners.length > 0 ? partners.flat() : [...players.keys()];
  const row = (className, label, cell) =>
    el("tr", { className }, el("th", { scope: "row" }, label), seats.map((seat) => el("td", {}, cell(seat))));
  const bySide = (tag, cell) => partners.map((side, index) => el(tag, { colSpan: side.length }, cell(index)));

  function items(result) {
    return [...new Set(result.items.map((item) => item.label))].map((label) =>
      row("item", label, (seat) => {
        const own = result.items.filter((item) => item.label === label && item.seats.includes(seat));
        return own.length > 0 && signed(own.reduce((sum, item) => sum + item.points, 0));
      }));
  }

  const asText = (hand) =>
    el("button", { className: "link", title: "Copy this hand as text", onclick: () => send({ type: "record", hand }) }, `Hand ${hand}`);
  const hands = view.results.map((result) => [
    row("", asText(result.hand_number), (seat) => result.points[seat]),
    result === view.results.at(-1) && items(result),
    result.resets.some(Boolean) &&
      row("item", "Reset", (seat) => result.resets[seat] !== 0 && signed(result.resets[seat])),
  ]);
  const names = seats.map((seat) =>
    el("th", { scope: "col", className: view.winners.includes(seat) ? "winner" : "" }, nameTag(players[seat].name)));
  const winners = listed(view.winners.map((seat) => players[seat].name));
  const sided = partners.length > 0;
  fill($("sheet-title"), view.is_over ? `${winners} won the match` : "Score sheet");
  refill($("sheet-body"), el("table", { className: seats.length > 5 ? "crowded" : "" },
    el("thead", {},
      sided && el("tr", { className: "sides" }, el("td"), bySide("th", (index) => `Side ${index + 1}`)),
      el("tr", {}, el("td"), names)),
    el("tbody", {}, hands),
    el("tfoot", {},
      row("totals", "Total", (seat) => view.scores[seat]),
      sided && el("tr", { className: "sides" }, el("th", { scope: "row" }, "Side"), bySide("td", (index) => side_totals[index])))));
  $("as-text").hidden = view.results.length === 0;
  $("as-text").onclick = () => send({ type: "record", hand: view.results.at(-1).hand_number });
}

export function showSheet() {
  if (!$("sheet").open) $("sheet").showModal();
  $("sheet-body").scrollTop = $("sheet-body").scrollHeight;
}
