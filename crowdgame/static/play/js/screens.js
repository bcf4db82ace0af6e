// The three things that the panel shows: a question, somebody's answer to judge, and feedback in training.
// A screen has a `question` and a `body`. `move()` is what Send would send, or null if it is not ready.

import { format, h, icon, keycap, option, press, put, setup } from "./page.js";

export function annotation(kind, task, changed) {
  const editor = kind.editor(task, changed);
  return {
    question: kind.question(task),
    body: editor.element,
    focus: editor.focus,
    canUndo: editor.canUndo,
    undo: editor.undo,
    move: () => (editor.answer() === null ? null : { answer: editor.answer() }),
  };
}

export function validation(kind, task, changed) {
  let agree = null;
  let editor = null;
  const claim = h("p", { class: "claim", id: "claim" }, kind.claim(task, task.interpretation));
  const own = h("div");
  const warning = h("p", { class: "hint", role: "status" });
  const labels = setup.upvoteOnly ? [gettext("Upvote"), gettext("No vote")] : [gettext("Agree"), gettext("Disagree")];
  const buttons = [
    option({ label: labels[0], key: "A", onclick: () => choose(true) }),
    option({ label: labels[1], key: "D", onclick: () => choose(false) }),
  ];
  if (setup.upvoteOnly) buttons[0].append(icon("up"));
  const verdicts = h("div", { class: "options pair" }, buttons);
  const offer = h("button", { class: "button small", "aria-keyshortcuts": "O", onclick: addOwn }, gettext("Add your own answer (optional)"), keycap("O"));
  const repeats = () => editor?.repeats?.(task.interpretation) ?? editor?.answer() === task.interpretation;

  function choose(verdict) {
    if (editor) put(claim, kind.claim(task, task.interpretation));
    agree = verdict;
    editor = null;
    verdicts.hidden = claim.hidden = false;
    press(buttons, verdict === null ? null : buttons[verdict ? 0 : 1]);
    put(own, verdict === false && !setup.upvoteOnly && h("p", {}, offer));
    edited();
  }

  function addOwn() {
    editor = kind.editor(task, edited);
    verdicts.hidden = claim.hidden = true;
    const heading = h("p", { tabindex: -1 }, h("b", {}, gettext("You disagree.")), " ", kind.question(task));
    put(own, heading, editor.element);
    if (!editor.focus?.()) heading.focus();
    edited();
  }

  function edited() {
    put(warning, repeats() && gettext("That is the answer that you disagreed with."));
    changed();
  }

  return {
    question: setup.upvoteOnly ? gettext("Does this answer deserve your vote?") : gettext("Is this other player right?"),
    body: [claim, verdicts, own, warning],
    canUndo: () => agree !== null,
    undo: () => (editor?.canUndo() ? editor.undo() : choose(editor ? false : null)),
    move() {
      if (agree === null || repeats()) return null;
      const answer = editor?.answer() ?? null;
      if (answer === null) return editor?.canUndo() ? null : { agree };
      return { agree, answer };
    },
  };
}

export function feedback(kind, task, given, { correct, answer, explanation, ...progress }) {
  const title = correct ? gettext("That's right!") : gettext("Not quite");
  return {
    question: h("span", { class: correct ? "verdict correct" : "verdict" }, icon(correct ? "check" : "cross"), title),
    body: h(
      "div",
      { id: "claim" },
      answer !== null && h("p", { class: "claim correct" }, !correct && h("small", {}, gettext("The right answer:")), kind.solution(task, answer, given)),
      explanation && h("p", { dir: "auto" }, explanation),
      outlook(progress),
    ),
    action: gettext("Continue"),
    move: () => ({}),
  };
}

function outlook({ passed, answered, needed, rating, min_rating }) {
  const figures = { rating: `${Math.round(rating)}%`, needed: `${min_rating}%` };
  if (passed) {
    return h("p", { class: "notice success" }, format(gettext("Training passed, with %(rating)s right. The real cases start now."), figures));
  }
  const more = gettext("You have %(rating)s right and need %(needed)s. A few more examples will get you there.");
  return answered >= needed && h("p", { class: "hint" }, format(more, figures));
}
