// Before the deal: which game it is, and who sits where.
import { $, copy, el, fill, nameTag, refill } from "./dom.js";
import { inBrowser } from "./kept.js";
import { t } from "./labels.js";

/** `own` is the player's seat, or null. `request` sends a message to the server. */
function chair(seat, { players, partners, covered }, own, request) {
  const { name, bot, online } = players[seat];
  const [side, isAway, isFree] = [partners.findIndex((seats) => seats.includes(seat)), !bot && !online, bot || covered.includes(seat)];
  // `value` tells apart buttons that look alike, so that refill() keeps none that was made for another request.
  const button = (label, message) =>
    el("button", { value: JSON.stringify(message), onclick: () => request({ name: $("name").value, ...message }) }, label);
  const node = el("li", {},
    bot ? el("span", { className: "muted" }, t("Empty")) : nameTag(name),
    side >= 0 && el("small", {}, t("Side {number}", { number: side + 1 })),
    isAway && el("small", {}, isFree ? t("bot plays") : t("away")),
    seat === own && el("b", {}, t("You")),
    own === null && isFree && button(t("Sit here"), { type: "sit", seat }),
    own !== null && isAway && !isFree && button(t("Let a bot play"), { type: "cover", seat }),
    own !== null && seat !== own && button(bot ? t("Move here") : t("Swap"), { type: "move", seat, name: players[own].name }));
  node.dataset.seat = seat;
  return node;
}

export function drawRoom(frame, own, request) {
  const free = frame.players.findIndex(({ bot }, seat) => bot || frame.covered.includes(seat));
  refill($("chairs"), frame.players.map((_, seat) => chair(seat, frame, own, request)));
  if (free >= 0) fill($("vacancy"), own === null ? t("Take a seat.") : t("Deal when everyone is here."));
  else fill($("vacancy"), own === null ? t("The table is full. You can stay and watch.") : t("The table is full."));
  $("start").disabled = $("bot").disabled = own === null;
  if (own !== null && !$("name").matches(":focus")) $("name").value ||= frame.players[own].name;
  $("rename").hidden = own === null;
  $("naming").hidden = own === null && free < 0;
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    request({ type: own === null ? "sit" : "move", seat: own ?? free, name: $("name").value });
  };
}

$("name").value = inBrowser.get("name", "");
$("name").oninput = () => inBrowser.set("name", $("name").value);
$("link").value = location.href;
$("link").onfocus = () => $("link").select();
$("copy-link").onclick = () => copy($("link"), $("copy-link"));
$("bot").value = inBrowser.get("bot", $("bot").value);
$("bot").onchange = () => inBrowser.set("bot", $("bot").value);
