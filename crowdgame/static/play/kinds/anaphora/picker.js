// Choosing the phrases that an answer links to: in the text, by stepping through them, or by searching.

import { h, icon, iconButton, put, say } from "../../js/page.js";
import { contains } from "./passage.js";

const MAX_LINKS = 20;
const MAX_FOUND = 5;

export function picker(passage, target, changed) {
  let kept = []; // Earlier parts of an answer such as "they".
  let current = null;
  let nest = []; // The phrases over the word that was picked, shortest first.
  let several = true;

  const pickable = (phrase) => phrase !== target && !kept.includes(phrase);
  const picked = () => (current ? [...kept, current] : kept);
  const prompt = h("p", { class: "hint" });
  const chips = h("div", { class: "chips", role: "group", "aria-label": gettext("Longer and shorter phrases") });
  const found = h("div", { class: "chips found" });
  const search = h("input", {
    type: "search",
    dir: "auto",
    "aria-label": gettext("Find a phrase"),
    placeholder: gettext("Find a phrase"),
    "aria-keyshortcuts": "F /",
    oninput: find,
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      found.querySelector("button")?.click();
    },
  });
  const another = h("button", { class: "chip", "aria-keyshortcuts": "+ =", onclick: keepCurrent }, icon("plus"), gettext("And another"));
  // These have no button on the screen, where a tap in the text does the same.
  const keyOnly = (keys, onclick) => h("span", { "aria-keyshortcuts": keys, "aria-hidden": "true", onclick });
  const element = h(
    "div",
    { class: "picker", tabindex: -1, role: "group", "aria-label": gettext("Choose a phrase") },
    prompt,
    chips,
    h(
      "div",
      { class: "entry" },
      iconButton("previous", gettext("Earlier phrase"), "ArrowLeft", () => step(-1)),
      iconButton("next", gettext("Later phrase"), "ArrowRight", () => step(1)),
      search,
    ),
    found,
    keyOnly("Shift+ArrowLeft", () => step(-1, true)),
    keyOnly("Shift+ArrowRight", () => step(1, true)),
    keyOnly("ArrowUp", () => resize(1)),
    keyOnly("ArrowDown", () => resize(-1)),
  );

  function choose(phrase, over) {
    current = phrase;
    const overlapping = (other) => pickable(other) && other.start <= phrase.head && phrase.head < other.end;
    nest = over ?? passage.phrases.filter(overlapping).sort((a, b) => a.end - a.start - (b.end - b.start));
    if (!nest.includes(phrase)) nest = [phrase];
    search.value = "";
    put(found);
    update();
    passage.reveal(phrase, [target]);
    const [before, after] = passage.around(phrase);
    say(`${passage.quote(phrase)}. ${gettext("In the text:")} ${before}${passage.quote(phrase)}${after}`);
  }

  function step(direction, bySentence) {
    const from = current ?? kept.at(-1) ?? target;
    const onward = direction < 0 ? passage.phrases.slice(0, from.order).reverse() : passage.phrases.slice(from.order + 1);
    const sentence = passage.sentenceOf(from);
    const fits = (phrase) => pickable(phrase) && !contains(phrase, target) && !(bySentence && passage.sentenceOf(phrase) === sentence);
    const next = onward.find(fits);
    if (next) choose(next);
    else say(gettext("There are no more phrases that way."));
  }

  function resize(direction) {
    const next = nest[nest.indexOf(current) + direction];
    if (current && next) choose(next, nest);
  }

  /** The closest earlier mentions come first. */
  function find() {
    const wanted = search.value.trim().toLowerCase();
    const nearestFirst = [...passage.phrases.slice(0, target.order).reverse(), ...passage.phrases.slice(target.order + 1)];
    const matches = wanted ? nearestFirst.filter((phrase) => pickable(phrase) && passage.text(phrase).toLowerCase().includes(wanted)) : [];
    const row = (phrase) => {
      const [before, after] = passage.around(phrase);
      const onclick = () => {
        element.focus();
        choose(phrase);
      };
      return h("button", { class: "chip", dir: "auto", onclick }, `…${before}`, h("b", {}, passage.quote(phrase)), `${after}…`);
    };
    put(found, matches.slice(0, MAX_FOUND).map(row), wanted && !matches.length && h("p", { class: "hint", role: "status" }, gettext("Nothing matches.")));
  }

  function keepCurrent() {
    kept = picked();
    current = null;
    update();
    say(prompt.textContent);
  }

  function drop(phrase) {
    kept = kept.filter((other) => other !== phrase);
    if (phrase === current) current = null;
    update();
  }

  function update() {
    const chip = (phrase, onclick, ...rest) =>
      h("button", { class: "chip", "aria-pressed": String(picked().includes(phrase)), onclick }, h("bdi", {}, passage.quote(phrase)), rest);
    if (chips.contains(document.activeElement)) element.focus();
    put(
      chips,
      kept.map((phrase) => chip(phrase, () => drop(phrase), icon("cross"))),
      current && nest.map((phrase) => chip(phrase, () => choose(phrase, nest))),
      current && several && picked().length < MAX_LINKS && another,
    );
    if (current) prompt.textContent = several ? gettext("It was mentioned before, as:") : gettext("It describes:");
    else if (kept.length) prompt.textContent = gettext("Now pick the next one in the text.");
    else prompt.textContent = several ? gettext("Pick its closest earlier mention in the text.") : gettext("Pick what it describes in the text.");
    passage.mark("linked", picked());
    changed();
  }

  return {
    element,
    picked,
    undo: () => drop(picked().at(-1)),
    /** Start on a new answer. What was picked stays, as far as it fits. */
    allow(most) {
      several = most > 1;
      [kept, current] = [several ? kept : [], most ? current : null];
      update();
    },
    /** A second tap on the same word takes the next longer phrase. */
    pickAt(span) {
      const over = passage.phrasesAt(span).filter(pickable);
      const again = over.length === nest.length && over.every((phrase, n) => phrase === nest[n]);
      if (over.length) choose(over[again ? (over.indexOf(current) + 1) % over.length : 0], over);
    },
  };
}
