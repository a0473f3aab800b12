// @ts-check
// The Host tab's section for printing: the board kit and the cards, as PDFs.

import { h } from "./dom.js";
import { request } from "./link.js";
import { changed } from "./state.js";

/** @typedef {"kit" | "cards"} Printout */

const PATIENCE_MS = 250000; // a little longer than the box allows itself
const PAPERS = [["a4", "A4"], ["letter", "Letter"]];
const DECKS = [
  ["", "Every card, and the mat"],
  ["mat", "Only the player's mat"],
  ["request", "Requests"],
  ["meeseeks", "Meeseeks"],
  ["dare", "Dares"],
];

const usesLetter = /-(US|CA|MX|PH)$/i.test(navigator.language);
const chosen = { paper: usesLetter ? "letter" : "a4", scenario: "campaign", deck: "", gm: true, board: true };
const status = { busy: false, text: "", look: "" };
/** @type {string[][]} */
let scenarios = [];

export async function loadPrints() {
  const { ok, data } = await request("prints");
  if (!ok) return;
  /** @type {{name: string, title: string}[]} */
  const listed = data.scenarios;
  scenarios = [...listed.map(({ name, title }) => [name, title]), ["", "The open board"]];
  if (!scenarios.some(([name]) => name === chosen.scenario)) chosen.scenario = scenarios[0][0];
  changed({});
}

/** @param {boolean} busy @param {string} text @param {string} look */
function report(busy, text, look = "") {
  Object.assign(status, { busy, text, look });
  changed({});
}

/** @param {Printout} printout */
async function download(printout) {
  const { paper, scenario, deck, gm, board } = chosen;
  const query = new URLSearchParams(printout === "kit" ? { scenario, gm: `${gm}`, board: `${board}` } : { deck });
  query.set("paper", paper);
  report(true, "Making the PDF. It can take a minute, and the game goes on.");
  const reply = await request(`${printout}.pdf?${query}`, { read: "blob", patience: PATIENCE_MS });
  if (!reply.ok) return report(false, reply.error, "bad");
  const href = URL.createObjectURL(reply.data);
  Object.assign(document.createElement("a"), { href, download: `meeseeks-${printout}.pdf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  report(false, "Downloaded. Print it at 100%, on one side.", "good");
}

/** @param {string} label @param {"paper" | "scenario" | "deck"} name @param {string[][]} options */
function choice(label, name, options) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => (chosen[name] = target.value);
  const rows = options.map(([value, text]) => h("option", { key: value, value, selected: value === chosen[name] }, text));
  return h("label.field", { key: name }, label, h("select", { onchange }, rows));
}

/** @param {string} label @param {"gm" | "board"} name */
function tick(label, name) {
  const onchange = () => (chosen[name] = !chosen[name]);
  return h("label.tick", { key: name }, h("input", { type: "checkbox", checked: chosen[name], onchange }), h("span", {}, label));
}

/** @param {string} label @param {Printout} printout */
const button = (label, printout) =>
  h("button", { key: printout, disabled: status.busy, onclick: () => download(printout) }, label);

export function printSection() {
  return h(
    "section.slab.desk",
    { key: "prints" },
    h("h2", {}, "Print and play"),
    choice("Paper", "paper", PAPERS),
    choice("Me Destroys kit", "scenario", scenarios),
    h("div.choices.pairs", {}, tick("Boards", "board"), tick("GM's pages", "gm")),
    button("Download the kit", "kit"),
    choice("Box o' Fun cards", "deck", DECKS),
    button("Download the cards", "cards"),
    h("p.result", { role: "status", class: status.look }, status.text),
  );
}
