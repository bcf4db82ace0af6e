// Help, skip, comment, report, the kiosk's hand-over, and the offers of the briefing and the questionnaire.

import { $, h, put, setup } from "./page.js";
import { keep, recall } from "./storage.js";

const ANSWERS_BEFORE_ASKING = 3;
let answers = 0;

/** Open a dialog from its button, and hand its form's values to `confirmed`. */
function wire(name, confirmed) {
  const dialog = $(name);
  const form = dialog.querySelector("form");
  $(`open-${name}`).onclick = () => dialog.showModal();
  form.onsubmit = (event) => {
    if (event.submitter?.value !== "yes") return;
    const values = Object.fromEntries(new FormData(form));
    form.reset();
    confirmed(values);
  };
}

function describeKeys(kind) {
  const keys = [
    ...kind.keys,
    [["A", "D"], setup.upvoteOnly ? gettext("Upvote, or no vote") : gettext("Agree or disagree")],
    !setup.upvoteOnly && [["O"], gettext("Add your own answer, after disagreeing")],
    [["↵"], gettext("Send, or go on")],
    [["Z"], gettext("Undo")],
    [["S"], gettext("Skip")],
    [["C"], gettext("Comment")],
    setup.typed && [["R"], gettext("Report")],
    [["L", "Y"], gettext("Leaderboards, your page")],
    $("visitor") && [["V"], gettext("Next visitor")],
    [["H"], gettext("Help")],
    [["Esc"], gettext("Leave a text field, or close a window")],
  ];
  const row = ([caps, meaning]) => [h("dt", {}, caps.map((cap) => h("kbd", {}, cap))), h("dd", {}, meaning)];
  put($("keys"), keys.filter(Boolean).map(row));
}

export function wireDialogs(kind, { skip, comment, report }) {
  put($("guide"), kind.guide());
  describeKeys(kind);
  const reasons = [["", gettext("I am not sure")], ...setup.skipReasons.map((name) => [name, kind.skipReasons?.[name] ?? name])];
  $("skip-reasons").append(
    ...reasons.map(([value, label]) => h("label", {}, h("input", { type: "radio", name: "reason", value, checked: !value }), label)),
  );
  wire("help");
  wire("skip", skip);
  wire("comment", comment);
  wire("report", report);
  for (const button of document.querySelectorAll(".open-visitor")) button.onclick = () => $("visitor").showModal();
  $("briefing")?.querySelector("button").addEventListener("click", () => {
    $("briefing").remove();
    $("panel").focus();
    $("help").showModal();
  });
}

/** Call it after each answer. The questionnaire is offered once, when the player has settled in. */
export function updateOffers() {
  $("briefing")?.remove();
  const key = `asked:${setup.project}`;
  if (!$("invite") || ++answers !== ANSWERS_BEFORE_ASKING || recall(key) === setup.player) return;
  keep(key, setup.player);
  $("invite").hidden = false;
  $("invite").querySelector("button").onclick = () => {
    $("invite").hidden = true;
    $("panel").focus();
  };
}
