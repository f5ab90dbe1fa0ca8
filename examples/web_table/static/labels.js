// The player's language, and the page's own labels in it. Every sentence about the game comes from the server.
import { inBrowser, inTab } from "./kept.js";

const LANGUAGES = { en: "English", es: "Español", zh_CN: "简体中文" };
const preferred = navigator.languages.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]);
export const language = [inTab.get("language"), inBrowser.get("language"), ...preferred, "en"].find((code) => code in LANGUAGES);
export const locale = language === "en" ? "en-GB" : language.replace("_", "-");
const labels = language === "en" ? {} : await (await fetch("labels.json")).json();

/** A label in the player's language, with its blanks filled: t("Hand {number}", { number: 3 }). */
export const t = (english, values = {}) =>
  (labels[english]?.[language] ?? english).replace(/\{(\w+)\}/g, (blank, name) => (Object.hasOwn(values, name) ? values[name] : blank));

/** One of the server's refusals in the player's language. A detail in brackets at its end stays as it is. */
export const refusal = (message) => message.replace(/^.*?(?= \(.*\)$|$)/s, (sentence) => t(sentence));

// The labels in the HTML.
document.documentElement.lang = locale;
for (const node of document.body.querySelectorAll("*")) {
  if (node.ariaLabel) node.ariaLabel = t(node.ariaLabel);
  for (const text of node.childNodes) if (text instanceof Text) text.data = text.data.replace(/\S.*\S/, (words) => t(words));
}

const menu = document.getElementById("language");
menu.append(...Object.entries(LANGUAGES).map(([code, name]) => new Option(name, code, false, code === language)));
menu.onchange = () => {
  for (const area of [inTab, inBrowser]) area.set("language", menu.value);
  location.reload();
};
