// Chooses the page, draws it after every change, and follows the phone's sleeping and waking.

import { patch } from "./dom.js";
import { mainPrompt } from "./frame.js";
import { gmPage } from "./gm.js";
import { enter, joinPage, waitingPage } from "./join.js";
import { connect, disconnect } from "./link.js";
import { playerPage } from "./player.js";
import { TV, noticeOf, onChange, state, tell } from "./state.js";

const TIMER_STEP_MS = 200;
const TV_SCALES = [1, 0.87, 0.75, 0.65, 0.56, 0.48];

const app = document.getElementById("app");
let nextTimerStep;
let fitted;
let announced = { view: null, inTouch: true };

function page() {
  if (!state.token) return joinPage();
  if (!state.view) return waitingPage();
  return state.view.role === "gm" ? gmPage() : playerPage();
}

function draw() {
  const focused = app.contains(document.activeElement) && document.activeElement;
  patch(app, [page()]);
  const watching = state.view?.role === "player" && state.seat === TV;
  document.documentElement.classList.toggle("watching", watching);
  if (watching && fitted !== state.view) shrinkToFit();
  app.classList.toggle("adrift", !state.inTouch);
  if (focused && document.activeElement !== focused) {
    const heir = app.querySelector("[data-lead]") ?? app.querySelector("h1");
    (focused.isConnected ? focused : heir).focus({ preventScroll: true });
  }
  clearTimeout(nextTimerStep);
  if (state.timer?.running && !document.hidden) nextTimerStep = setTimeout(draw, TIMER_STEP_MS);
}

// Nobody scrolls a TV.
function shrinkToFit() {
  const main = app.querySelector("main");
  for (const scale of TV_SCALES) {
    document.documentElement.style.setProperty("--fit", scale);
    if (main.scrollHeight <= main.clientHeight) break;
  }
  fitted = state.view;
}

function announce() {
  const { view, inTouch } = state;
  const lines = [];
  if (inTouch !== announced.inTouch) lines.push(inTouch ? "Back in touch" : "Out of touch with the box");
  if (view && view.number !== announced.view?.number) {
    lines.push(...view.events.map(({ text }) => text), mainPrompt()?.text);
    if (noticeOf(view)) tell(noticeOf(view));
  }
  announced = { view, inTouch };
  if (lines.length > 0) document.getElementById("news").textContent = lines.filter(Boolean).join(". ");
}

// The token arrives in the fragment, and leaves the address bar at once.
function takeLink() {
  const token = location.hash.slice(1);
  history.replaceState(null, "", "/");
  if (/^[\w-]+$/.test(token)) enter(token);
  else connect();
}

onChange(draw);
onChange(announce);
addEventListener("hashchange", takeLink);
addEventListener("resize", () => fitted && shrinkToFit());
addEventListener("online", connect);
addEventListener("offline", connect);
// A browser allows six connections to one host, so tabs that nobody is looking at give theirs up.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
takeLink();
draw();
