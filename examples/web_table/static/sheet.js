// The score sheet: a row per hand, with the latest one itemised.
import { $, el, fill, signed } from "./dom.js";

export function drawSheet({ view, players }) {
  const row = (className, label, cell) =>
    el("tr", { className }, el("th", { scope: "row" }, label), players.map((_, seat) => el("td", {}, cell(seat))));

  function items(result) {
    return [...new Set(result.items.map((item) => item.label))].map((label) =>
      row("item", label, (seat) => {
        const own = result.items.filter((item) => item.label === label && item.seats.includes(seat));
        return own.length > 0 && signed(own.reduce((sum, item) => sum + item.points, 0));
      }));
  }

  const hands = view.results.map((result) => [
    row("", `Hand ${result.hand_number}`, (seat) => result.points[seat]),
    result === view.results.at(-1) && items(result),
    result.resets.some(Boolean) &&
      row("item", "Reset", (seat) => result.resets[seat] !== 0 && signed(result.resets[seat])),
  ]);
  const names = players.map(({ name }, seat) =>
    el("th", { scope: "col", title: name, className: view.winners.includes(seat) ? "winner" : "" }, name));
  const winners = new Intl.ListFormat("en-GB").format(view.winners.map((seat) => players[seat].name));
  fill($("sheet-body"),
    el("h1", {}, view.is_over ? `${winners} won the match` : "Score sheet"),
    el("div", { className: "scroll" }, el("table", {},
      el("thead", {}, el("tr", {}, el("td"), names)),
      el("tbody", {}, hands),
      el("tfoot", {}, row("", "Total", (seat) => view.scores[seat])))));
}
