// Choice: one label for a text or a picture.

import { fill, h, option, press, put, setup } from "../js/page.js";
import { picture, pictureKeys } from "../js/picture.js";

const NUMBERED = 9;
const BRIEF_TEXT = 80;
const LONG_TEXT = 400;
const LONG_LABEL = 16;

export const keys = [[["1–9"], gettext("Pick a label")], [["F"], gettext("Search a long list of labels")], ...pictureKeys];

export const guide = () => h("p", {}, gettext("Look at the text or picture, pick the label that fits it best, and send. If none fits, skip it and say why."));

export function show({ item }, stage) {
  const size = item.text.length > LONG_TEXT ? "long" : item.text.length <= BRIEF_TEXT && !item.title ? "brief" : "";
  const reader = { class: `reader quotation ${size}`, tabindex: 0, role: "region" };
  put(
    stage,
    item.title && h("h2", { class: "file-head", dir: "auto" }, item.title),
    item.image && picture(item.image, item.title),
    (item.text || !item.image) &&
      h("div", { ...reader, "aria-label": gettext("Text") }, h("p", { id: "context", dir: "auto", lang: setup.language }, item.text)),
  );
}

export const question = () => gettext("Which label fits best?");

const named = (label) => h("strong", { dir: "auto" }, label);
export const claim = (task, label) => fill(gettext("The label is %(label)s"), { label: named(label) });
export const solution = claim;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function editor({ item: { labels } }, changed) {
  let chosen = null;
  let shown = [];
  const long = labels.some((label) => label.length > LONG_LABEL);
  const layout = long ? "wide" : labels.length > 6 ? "many" : "";
  const list = h("div", { class: `options ${layout}`, role: "group", "aria-label": gettext("Labels") });
  const search = h("input", {
    type: "search",
    "aria-label": gettext("Search the labels"),
    placeholder: gettext("Search the labels"),
    "aria-keyshortcuts": "F /",
    oninput: draw,
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing || !search.value.trim()) return;
      event.preventDefault();
      list.querySelector("button")?.click();
      list.querySelector("button")?.focus();
    },
  });

  function choose(label) {
    chosen = label;
    press(list.querySelectorAll("button"), list.children[shown.indexOf(label)]);
    changed();
  }

  function draw() {
    const wanted = plain(search.value.trim());
    const rank = (label) => (plain(label) === wanted ? 0 : plain(label).startsWith(wanted) ? 1 : 2);
    // The chosen label stays in sight, so that Send never sends something hidden.
    const matches = labels.filter((label) => plain(label).includes(wanted)).sort((a, b) => rank(a) - rank(b));
    shown = chosen === null || matches.includes(chosen) ? matches : [...matches, chosen];
    const button = (label, n) => option({ label, key: n < NUMBERED && String(n + 1), onclick: () => choose(label) });
    put(list, shown.map(button), !shown.length && h("p", { class: "hint", role: "status" }, gettext("Nothing matches.")));
    press(list.querySelectorAll("button"), list.children[shown.indexOf(chosen)]);
  }

  draw();
  return {
    element: [labels.length > NUMBERED && h("div", { class: "entry" }, search), list],
    answer: () => chosen,
    canUndo: () => chosen !== null,
    undo: () => choose(null),
  };
}
