// @ts-check
// Lists of controls keep their order while they are on show: what goes leaves a gap, and what
// comes is added at the end.

const UNSEEN_PX = 12; // less than this is only the edge of a button

/** @type {Map<string, any[]>} */
let shown = new Map();
/** @type {Map<string, any[]>} */
let showing = new Map();

/**
 * @template {object} Item
 * @param {string} list
 * @param {Item[]} items
 * @param {(item: Item) => unknown} idOf
 * @returns {(Item & {gone?: boolean})[]}
 */
export function keepingPlaces(list, items, idOf) {
  const before = shown.get(list) ?? [];
  const present = before.filter(({ gone }) => !gone);
  const fresh = new Map(items.map((item) => [idOf(item), item]));
  const differing = present.filter((item, at) => !items[at] || idOf(item) !== idOf(items[at]));
  const renamed = present.length === items.length && differing.length === 1 && differing[0];
  const kept = before.map((item) => {
    const id = idOf(item === renamed ? items[present.indexOf(item)] : item);
    const now = fresh.get(id) ?? { ...item, gone: true };
    fresh.delete(id);
    return now;
  });
  const all = [...kept, ...fresh.values()];
  showing.set(list, all);
  return all;
}

/** @template Value @param {string} name @param {Value} value @returns {Value} */
export function asFirstShown(name, value) {
  const [first] = shown.get(name) ?? [value];
  showing.set(name, [first]);
  return first;
}

/** After each drawing, so that a list that was not on show starts afresh. */
export function forgetUnshown() {
  [shown, showing] = [showing, new Map()];
}

/** Closes the gaps. Only for when this phone's own touch has changed the page anyway. */
export function closeUp() {
  shown.clear();
  releaseHeights();
}

/** The dock grows upwards, so a question that changed its height would move every button. */
export function holdHeights() {
  for (const each of heldParts()) each.style.height ||= `${each.getBoundingClientRect().height}px`;
  markCutOff();
}

function markCutOff() {
  for (const each of heldParts()) {
    each.toggleAttribute("data-more", each.scrollHeight - each.clientHeight - each.scrollTop > UNSEEN_PX);
  }
}

addEventListener("scroll", markCutOff, true);

export function releaseHeights() {
  for (const each of heldParts()) each.style.height = "";
}

const heldParts = () => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".asked"));
