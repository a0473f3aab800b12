// @ts-check
// The Host tab's section for printing: the board kit and the cards, as PDFs.

import { desk, isBusy, outcomeAt, report, saveAs, working } from "./desk.js";
import { h } from "./dom.js";
import { request } from "./link.js";
import { changed } from "./state.js";

/** @typedef {"kit" | "cards"} Printout */

const PLACE = "prints";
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
/** @type {string[][]} */
let scenarios = [];

export async function loadPrints() {
  const { ok, data } = await request("prints");
  if (!ok) return;
  /** @type {{name: string, title: string}[]} */
  const listed = data.scenarios;
  scenarios = [...listed.map(({ name, title }) => [name, title]), ["", "The open board"]];
  if (!scenarios.some(([name]) => name === chosen.scenario)) chosen.scenario = scenarios[0][0];
  changed();
}

/** @param {Printout} printout */
async function download(printout) {
  const { paper, scenario, deck, gm, board } = chosen;
  const query = new URLSearchParams(printout === "kit" ? { scenario, gm: `${gm}`, board: `${board}` } : { deck });
  query.set("paper", paper);
  const reply = await request(`${printout}.pdf?${query}`, { read: "blob", patience: PATIENCE_MS });
  if (reply.ok) saveAs(reply.data, `meeseeks-${printout}.pdf`);
  report(PLACE, reply, { success: "Downloaded. Print it at 100%, on one side.", failure: "No PDF was made." });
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
function button(label, printout) {
  const onclick = () => working(PLACE, () => download(printout));
  return h("button", { key: printout, disabled: isBusy(PLACE), onclick }, label);
}

export function printSection() {
  return desk(
    PLACE,
    "Print and play",
    choice("Paper", "paper", PAPERS),
    choice("Me Destroys kit", "scenario", scenarios),
    h("div.choices.pairs", {}, tick("Boards", "board"), tick("GM's pages", "gm")),
    button("Download the kit", "kit"),
    choice("Box o' Fun cards", "deck", DECKS),
    button("Download the cards", "cards"),
    isBusy(PLACE) && h("p.detail", { role: "status" }, "Making the PDF. It can take a minute, and the game goes on."),
    outcomeAt(PLACE),
  );
}
