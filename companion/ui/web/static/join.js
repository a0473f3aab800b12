// The way in for a device that cannot scan.

import { face } from "./art.js";
import { h } from "./dom.js";
import { outOfTouch } from "./frame.js";
import { connect, renamePhone, request } from "./link.js";
import { changed, draftField, state, submitting, tell } from "./state.js";
import { offer, prefer, whyShutOut } from "./tokens.js";

export function enter(token) {
  offer(token);
  renamePhone();
  return connect();
}

export function switchTo(role) {
  prefer(role);
  changed({ view: null });
  connect();
}

async function redeem() {
  const reply = await request("join", { json: { code: state.drafts.get("code") ?? "" } });
  tell(reply.error ?? "");
  if (!reply.ok) return;
  state.drafts.delete("code");
  enter(reply.data.token);
}

const welcome = (...content) =>
  h("main.welcome", {}, face(), h("h1", { tabindex: -1 }, "Meeseeks Companion"), content);

export function waitingPage() {
  return welcome(outOfTouch() || h("p", {}, "Finding the box…"));
}

export function joinPage() {
  return welcome(
    whyShutOut() && h("p.reason", {}, whyShutOut()),
    h("p", {}, "Keep the box's button down for the menu, and choose Phones. Scan the code there, or type its digits."),
    h(
      "form.entry",
      { onsubmit: submitting(redeem) },
      h("input", {
        inputmode: "numeric",
        autocomplete: "off",
        required: true,
        placeholder: "0000 0000",
        "aria-label": "Code",
        ...draftField("code"),
      }),
      h("button.go", {}, "Join"),
    ),
  );
}
