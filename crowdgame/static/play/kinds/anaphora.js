// Anaphora: what a phrase in a text refers to.

import { fill, h, keycap, option, press, put } from "../js/page.js";
import { request, taskUrl } from "../js/server.js";
import { Passage } from "./anaphora/passage.js";
import { picker } from "./anaphora/picker.js";

const RELATIONS = {
  DN: {
    label: gettext("Something new"),
    detail: gettext("Not mentioned before"),
    claim: gettext("%(phrase)s has not been mentioned before."),
    example: gettext("Ann opened the door and saw [a fox]."),
    links: 0,
  },
  DO: {
    label: gettext("Mentioned before"),
    detail: gettext("Like “she” after “Ann”"),
    claim: gettext("%(phrase)s was mentioned before, as %(others)s."),
    example: gettext("{Ann} saw a fox, and [she] stood still."),
    links: Infinity,
  },
  PR: {
    label: gettext("A description"),
    detail: gettext("“Ann is a doctor”"),
    claim: gettext("%(phrase)s describes %(others)s."),
    example: gettext("{Ann} is [a doctor]."),
    links: 1,
  },
  NR: {
    label: gettext("Refers to nothing"),
    detail: gettext("Like “it” in “it rains”"),
    claim: gettext("%(phrase)s does not refer to anything."),
    example: gettext("[It] was raining."),
    links: 0,
  },
};

export const skipReasons = {
  not_selectable: gettext("The phrase that I need cannot be picked"),
  out_of_context_window: gettext("The earlier mention is not in the text shown"),
  parse_error: gettext("The highlight covers the wrong words"),
};

export const keys = [
  [["1–4"], gettext("Pick an answer")],
  [["←", "→"], gettext("Earlier or later phrase. With Shift, by sentence")],
  [["↑", "↓"], gettext("Longer or shorter phrase")],
  [["+"], gettext("Link to one more phrase")],
  [["F"], gettext("Find a phrase")],
  [["G", "B"], gettext("Go to the linked phrase, and back")],
];

export function guide() {
  const styles = { "[": "target", "{": "linked" };
  const marked = (example) =>
    example.split(/(\[.*?\]|\{.*?\})/).map((part) => (styles[part[0]] ? h("span", { class: styles[part[0]] }, part.slice(1, -1)) : part));
  return [
    h("p", {}, gettext("One phrase in the text is highlighted. Say which of these it is:")),
    Object.values(RELATIONS).map(({ label, example }) => [h("b", {}, label), h("blockquote", {}, marked(example))]),
    h("p", {}, gettext("Always link to the closest earlier mention. A word such as “they” can link to several phrases.")),
  ];
}

let version = null;
let drawn = null;
let passage = null;
let target = null;
let linked = [];
let onPick = null;

const context = h("p", { id: "context", hidden: true });
const back = h("button", { class: "button small return", "aria-keyshortcuts": "B", hidden: true }, gettext("Back to the phrase"), keycap("B"));
back.onclick = () => passage.reveal(target);
const watcher = new IntersectionObserver((sightings) => (back.hidden = sightings.at(-1).isIntersecting));

function draw(text, stage) {
  passage = new Passage(text);
  const { element } = passage;
  const hover = (event) => passage.mark("hover", onPick ? passage.phrasesAt(event.target).filter((each) => each !== target).slice(0, 1) : []);
  element.onclick = (event) => onPick?.(event.target);
  element.onpointerover = element.onpointerleave = (event) => event.pointerType === "mouse" && hover(event);
  put(stage, text.title && h("h2", { class: "file-head", dir: "auto" }, text.title), element, back, context);
}

export async function show(task, stage) {
  if (task.document !== version) {
    const text = await request(taskUrl(task, "document"));
    // Any change to the project gives a new version. The same text keeps its place.
    if (JSON.stringify(text) !== drawn) draw(text, stage);
    [version, drawn] = [task.document, JSON.stringify(text)];
  }
  // The team may have hidden the phrase since the task was handed out.
  target = passage.byId.get(task.item.markable) ?? { text: task.item.text, start: 0, end: 0, order: 0, spans: [] };
  showLinks("linked", []);
  passage.mark("target", [target]);
  const number = passage.sentenceOf(target);
  put(context, gettext("In the text:"), " ", passage.sentence(number));
  watcher.disconnect();
  if (target.spans.length) watcher.observe(target.spans[0]);
}

/** The panel has its final height, so it is known how much of the text shows. */
export const settle = () => passage.reveal(target, linked);

function showLinks(style, phrases) {
  onPick = null;
  linked = phrases;
  passage.element.classList.remove("picking");
  for (const name of ["linked", "right", "hover"]) passage.mark(name, name === style ? phrases : []);
}

const quoted = () => h("bdi", { class: "target" }, passage.quote(target));

export const question = () => fill(gettext("What is %(phrase)s here?"), { phrase: quoted() });

function parse(answer) {
  const [, relation, names = ""] = answer.match(/^(\w*)(?:\((.*)\))?/);
  return [RELATIONS[relation], names.split(" ").filter(Boolean).map((name) => passage.byId.get(name))];
}

/** An answer as a sentence, with its phrases highlighted in the text. */
export function claim(task, answer, style = "linked") {
  const [relation, phrases] = parse(answer);
  showLinks(style, phrases.filter(Boolean));
  if (!relation) return gettext("This answer cannot be shown.");
  const unseen = gettext("a phrase that is not shown");
  const link = (phrase) =>
    phrase ? h("button", { class: style, dir: "auto", "aria-keyshortcuts": "G", onclick: () => passage.reveal(phrase) }, passage.quote(phrase)) : unseen;
  const others = phrases.length ? phrases.map((phrase, n) => [n > 0 && " + ", link(phrase)]) : unseen;
  return fill(relation.claim, { phrase: quoted(), others });
}

export const solution = (task, answer) => claim(task, answer, "right");

export function editor(task, changed) {
  let chosen = null;
  const codes = Object.keys(RELATIONS);
  const buttons = codes.map((code, n) => option({ ...RELATIONS[code], key: String(n + 1), onclick: () => choose(code) }));
  const options = h("div", { class: "options" }, buttons);
  const links = picker(passage, target, changed);
  const linking = () => Boolean(RELATIONS[chosen]?.links);

  function choose(code, inSight = target) {
    chosen = code;
    press(buttons, buttons[codes.indexOf(code)]);
    links.element.hidden = !linking();
    options.classList.toggle("linking", linking());
    passage.element.classList.toggle("picking", linking());
    links.allow(RELATIONS[code]?.links ?? 0);
    if (linking()) links.element.focus({ preventScroll: true });
    if (inSight) passage.reveal(inSight);
  }

  showLinks("linked", []);
  links.element.hidden = true;
  onPick = (span) => {
    if (!passage.phrasesAt(span).some((phrase) => phrase !== target)) return;
    if (!linking()) choose("DO", null);
    links.pickAt(span);
  };
  return {
    element: [options, links.element],
    answer() {
      if (!linking()) return chosen;
      // In the server's order, so that the same answer is the same text.
      const names = links.picked().map(({ id }) => id).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
      return names.length ? `${chosen}(${names.join(" ")})` : null;
    },
    canUndo: () => chosen !== null,
    undo: () => (links.picked().length ? links.undo() : choose(null)),
  };
}
