// The same prompts as the box's button answers.

import { answer, answering } from "./answers.js";
import { h } from "./dom.js";
import { changed, draftField, onChange, state, submitting } from "./state.js";

const MOST_NUMBER_KEYS = 21;

// Not by id, so that what is typed outlasts a change to the question's options.
const draftName = (prompt) => `${prompt.owner} ${prompt.key} ${prompt.kind} ${prompt.text}`;

// Ticks and numbers that were never sent must not turn up when the same question is next asked.
let asked = [];
onChange(() => {
  const now = (state.view?.prompts ?? []).filter(({ kind }) => kind === "several" || kind === "number").map(draftName);
  for (const name of asked) if (!now.includes(name)) state.drafts.delete(name);
  asked = now;
});

function form(prompt, value, ...fields) {
  const send = async () => {
    if (!(await answer(prompt, value()))) return;
    state.drafts.delete(draftName(prompt));
    changed();
  };
  return h("form.entry", { key: draftName(prompt), onsubmit: submitting(send) }, fields);
}

function choices(prompt, options) {
  const choice = ({ id, label, disabled }) =>
    h(
      "button",
      {
        key: id,
        type: "button",
        class: id === prompt.default && !disabled && "suggested",
        "aria-disabled": Boolean(disabled),
        ...(!disabled && answering(prompt, id)),
      },
      label,
      disabled && h("small", {}, disabled),
    );
  const longest = Math.max(...options.map(({ label }) => label.length));
  const keys = longest <= 4 && !options.some(({ disabled }) => disabled);
  const pairs = longest <= 24 && options.length > 6;
  return h("div.choices", { class: keys ? "keys" : pairs && "pairs" }, options.map(choice));
}

function one(prompt) {
  return choices(prompt, prompt.options);
}

function several(prompt) {
  const { options, min, max } = prompt;
  const wanted = state.drafts.get(draftName(prompt)) ?? prompt.default ?? [];
  const ticked = wanted.filter((id) => options.some((each) => each.id === id && !each.disabled));
  const toggle = (id) => {
    const others = ticked.filter((each) => each !== id);
    state.drafts.set(draftName(prompt), ticked.includes(id) ? others : [...others, id]);
    changed();
  };
  const box = ({ id, label, disabled }) =>
    h(
      "label.tick",
      { key: id },
      h("input", {
        type: "checkbox",
        checked: ticked.includes(id),
        disabled: Boolean(disabled),
        onchange: () => toggle(id),
      }),
      h("span", {}, label, disabled && h("small", {}, disabled)),
    );
  const range = min === max ? min : `${min} to ${max}`;
  return form(
    prompt,
    () => ticked,
    h("div.choices", {}, options.map(box)),
    h("button.go", {}, "Done", h("small", {}, `${ticked.length} chosen, of ${range}`)),
  );
}

function number(prompt) {
  const { min, max } = prompt;
  if (max - min < MOST_NUMBER_KEYS) {
    const keys = Array.from({ length: max - min + 1 }, (_, index) => min + index);
    return choices(prompt, keys.map((id) => ({ id, label: String(id) })));
  }
  // Left empty, so that typing replaces the suggestion instead of adding digits to it.
  const suggested = prompt.default ?? "";
  return form(
    prompt,
    () => Number(state.drafts.get(draftName(prompt)) || suggested),
    h("input", {
      type: "number",
      inputmode: min < 0 ? null : "numeric",
      required: suggested === "",
      placeholder: suggested === "" ? `${min} to ${max}` : suggested,
      min,
      max,
      "aria-label": `${prompt.text} (${min} to ${max})`,
      ...draftField(draftName(prompt)),
    }),
    h("button.go", {}, "OK"),
  );
}

function text(prompt) {
  const field = h("input", {
    type: "text",
    maxlength: prompt.max,
    placeholder: prompt.default,
    autocomplete: "off",
    "aria-label": prompt.text,
    ...draftField(draftName(prompt)),
  });
  return [
    form(prompt, () => state.drafts.get(draftName(prompt)) ?? "", field, h("button.go", {}, "OK")),
    prompt.options?.length > 0 && one(prompt),
  ];
}

const FIELDS = { one, several, number, text };

export function question(prompt) {
  return h(
    "section.question",
    { role: "group", "aria-labelledby": "question" },
    h("h2", { id: "question", tabindex: -1, "data-lead": true }, prompt.text),
    prompt.hint && h("p.text.note", {}, prompt.hint),
    FIELDS[prompt.kind](prompt),
  );
}

// Prompts beside the main one: a confirm is a button, and any other kind unfolds.
export function sidePrompts(prompts) {
  const item = (prompt) => {
    const { kind, text, owner } = prompt;
    const key = owner ? `${owner}.${prompt.key}` : prompt.key;
    if (kind === "confirm") return h("button", { key, ...answering(prompt, true) }, text);
    const open = state.opened === key;
    const onclick = () => changed({ opened: open ? null : key });
    return h(
      "div.fold",
      { key, class: open && "open" },
      h("button", { "aria-expanded": open, onclick }, text),
      open && FIELDS[kind](prompt),
    );
  };
  return prompts.length > 0 && h("div.sides", {}, prompts.map(item));
}
