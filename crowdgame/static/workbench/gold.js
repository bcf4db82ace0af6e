// Setting gold, and changing markables, by clicking in the text.
import { Passage } from "./passage.js";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("passage-data").textContent);
const passage = new Passage(byId("passage"), data);
const gold = byId("gold");
const edges = byId("edges");
const roaming = Boolean(byId("next")); // An item's own page stays with its markable.
let current = null;
let firstWord = null;

const relation = () => gold?.elements.relation.value ?? "";
const linking = () => ["DO", "PR"].includes(relation());
const chosen = () => passage.named(gold ? gold.elements.answer.value : (current?.gold ?? ""));
const addressOf = (pattern) => pattern.replace(/\/items\/0\//, `/items/${current?.pk}/`);
let picking = false; // Whether a click names an antecedent, or chooses another markable.

function choose(markable) {
  current = markable;
  picking = false;
  passage.mark("current", [markable]);
  passage.reveal(markable);
  for (const part of document.querySelectorAll("[data-address]")) {
    part.setAttribute(part.tagName === "A" ? "href" : "action", addressOf(part.dataset.address));
  }
  if (edges) {
    byId("hide").hidden = markable.hidden;
    byId("show").hidden = !markable.hidden;
  }
  if (gold) {
    byId("phrase").textContent = passage.phrase(markable);
    gold.elements.answer.value = markable.gold;
    gold.elements.explanation.value = markable.explanation;
  }
  showAnswer();
}

function showAnswer() {
  passage.mark("antecedent", chosen());
  if (!gold) return;
  const typed = gold.elements.answer.value.trim().slice(0, 2).toUpperCase();
  for (const radio of gold.elements.relation) radio.checked = radio.value === typed;
  const phrases = chosen().map((markable) => `“${passage.phrase(markable)}”`);
  const several = relation() === "DO" ? " Shift-click adds another." : "";
  byId("antecedents").hidden = !linking();
  byId("antecedents").textContent = phrases.length
    ? `It points to ${phrases.join(" and ")}.${picking || !roaming ? ` Click again for the larger phrase.${several}` : ""}`
    : "Click the closest phrase that it points to.";
}

function setAnswer(antecedents) {
  const names = antecedents.map((markable) => markable.name).join(" ");
  gold.elements.answer.value = linking() ? `${relation()}(${names})` : relation();
  showAnswer();
}

/** The smallest markable on a word or, if one of them is taken already, the next larger. */
function outward(candidates, taken) {
  return candidates[(candidates.findIndex((markable) => taken.includes(markable)) + 1) % candidates.length];
}

function pickAntecedent(at, adding) {
  const candidates = passage.covering[at].filter((markable) => !markable.hidden && markable !== current);
  if (!candidates.length) return;
  const kept = adding && relation() === "DO" ? chosen().filter((markable) => !candidates.includes(markable)) : [];
  setAnswer([...kept, outward(candidates, chosen())]);
}

function pickEdge(at) {
  const span = { start: Math.min(firstWord ?? at, at), end: Math.max(firstWord ?? at, at) + 1 };
  firstWord = firstWord === null ? at : null;
  edges.elements.start.value = span.start;
  edges.elements.end.value = span.end;
  edges.elements.save.disabled = false;
  edges.querySelector("p").textContent = `“${passage.phrase(span)}”${firstWord === null ? "" : ". Click its last word, or save."}`;
  passage.mark("edges", [span]);
}

passage.element.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
passage.element.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.dataset.at) return;
  const at = Number(target.dataset.at);
  if (edges && !edges.hidden) pickEdge(at);
  else if (linking() && (picking || !roaming)) pickAntecedent(at, shiftKey);
  else if (roaming && passage.covering[at].length) choose(outward(passage.covering[at], [current]));
});

gold?.elements.answer.addEventListener("input", showAnswer);
for (const radio of gold?.elements.relation ?? []) {
  radio.addEventListener("click", () => {
    picking = true;
    setAnswer(chosen().slice(0, relation() === "PR" ? 1 : undefined));
  });
}

for (const [id, step] of [["previous", -1], ["next", 1]]) {
  byId(id)?.addEventListener("click", () => {
    const other = passage.markables[passage.markables.indexOf(current) + step];
    if (other) choose(other);
  });
}

for (const button of document.querySelectorAll("[data-edges]")) {
  button.addEventListener("click", () => {
    edges.reset();
    edges.action = addressOf(button.dataset.edges);
    edges.hidden = false;
    edges.elements.save.disabled = true;
    edges.querySelector("p").textContent = "Click the phrase’s first word, and then its last.";
    edges.scrollIntoView({ block: "nearest" });
  });
}
edges?.addEventListener("reset", () => {
  edges.hidden = true;
  firstWord = null;
  passage.mark("edges", []);
});

for (const row of document.querySelectorAll("[data-answer]")) {
  for (const name of ["mouseenter", "focusin"]) {
    row.addEventListener(name, () => passage.mark("antecedent", passage.named(row.dataset.answer)));
  }
  row.addEventListener("mouseleave", showAnswer);
}

const first = passage.markables.find(({ pk }) => pk === data.current) ?? passage.markables[0];
if (first) choose(first);
else for (const part of document.querySelectorAll("[data-address]")) part.hidden = true;
