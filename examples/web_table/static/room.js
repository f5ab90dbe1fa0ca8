// Before the deal: who sits where.
import { send } from "./connection.js";
import { $, copy, el, nameTag, refill } from "./dom.js";
import { moved } from "./input.js";
import { inBrowser } from "./kept.js";

function sit(seat) {
  moved();
  inBrowser.set("name", $("name").value);
  send({ type: "sit", seat, name: $("name").value });
}

export function drawRoom({ players, partners, covered }, own) {
  const isFree = (seat) => players[seat].bot || covered.includes(seat);
  const chairs = players.map(({ name, bot, online }, seat) => {
    const side = partners.findIndex((seats) => seats.includes(seat));
    const away = !bot && !online;
    const node = el("li", {},
      bot ? el("span", { className: "muted" }, "Empty") : nameTag(name),
      side >= 0 && el("small", {}, `Side ${side + 1}`),
      away && el("small", {}, isFree(seat) ? "away, a bot plays" : "away"),
      seat === own && el("b", {}, "You"),
      own === null && isFree(seat) && el("button", { onclick: () => sit(seat) }, "Sit here"),
      own !== null && away && !isFree(seat) && el("button", { onclick: () => send({ type: "cover", seat }) }, "Let a bot play"));
    node.dataset.seat = seat;
    return node;
  });
  refill($("chairs"), chairs);
  $("start").disabled = $("bot").disabled = own === null;
  $("naming").hidden = own !== null;
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    sit(players.findIndex(({ bot }) => bot));
  };
}

$("name").value = inBrowser.get("name", "");
$("link").value = location.href;
$("link").onfocus = () => $("link").select();
$("copy-link").onclick = () => copy($("link"), $("copy-link"));
$("bot").value = inBrowser.get("bot", $("bot").value);
$("bot").onchange = () => inBrowser.set("bot", $("bot").value);
