// The play loop: show a task, send the answer, show the next. docs/players.md says what a kind's module exports.

import { updateOffers, wireDialogs } from "./dialogs.js";
import { listenToKeys } from "./keys.js";
import { $, fade, format, put, setup, toast } from "./page.js";
import { answered, startScore } from "./score.js";
import * as screens from "./screens.js";
import { Refused, deliver, deliverLeftovers, request } from "./server.js";

const kind = await import(setup.kind);
const MODES = { training: gettext("Training"), annotate: gettext("Investigate"), validate: gettext("Second opinion") };
const PAID_ENDINGS = ["completed", "done", "closed"];
const { training, paid } = setup;

let task = null;
let screen = null;
let onSend = null;
let busy = false;

function refreshButtons() {
  $("send").disabled = !screen?.move();
  $("undo").disabled = !screen?.canUndo?.();
  if (document.activeElement.disabled || document.activeElement === document.body) $("panel").focus({ preventScroll: true });
}

function display(next, send) {
  screen = next;
  onSend = send;
  put($("question"), screen.question);
  put($("work"), screen.body);
  $("sheet").scrollTop = 0;
  $("send").firstChild.textContent = screen.action ?? gettext("Send");
  $("undo").hidden = $("open-skip").hidden = !screen.undo;
  $("question").setAttribute("aria-describedby", $("claim") ? "claim context" : "context");
  if (!screen.focus?.()) $("question").focus({ preventScroll: true });
  refreshButtons();
  kind.settle?.();
}

function count() {
  if (paid?.of) return format(gettext("Task %(n)s of %(total)s"), { n: Math.min(paid.done + 1, paid.of), total: paid.of });
  if (!task.training) return "";
  if (training.answered >= training.needed) return gettext("Extra practice");
  return format(gettext("Example %(n)s of %(total)s"), { n: training.answered + 1, total: training.needed });
}

async function present(offer) {
  task = offer.task;
  $("desk").hidden = !task;
  $("end").hidden = Boolean(task);
  if (!task) return finish(offer);
  await kind.show(task, $("stage"));
  const mode = task.training ? "training" : task.mode;
  const validating = task.mode === "validate";
  Object.assign($("panel").dataset, { mode, task: task.id });
  $("mode").textContent = MODES[mode];
  $("count").textContent = count();
  $("open-report").hidden = !(setup.typed && validating);
  display((validating ? screens.validation : screens.annotation)(kind, task, refreshButtons), submit);
}

function finish({ reason, message }) {
  if (paid && PAID_ENDINGS.includes(reason)) location.assign(setup.urls.finish);
  $("end-stamp").textContent = PAID_ENDINGS.includes(reason) ? gettext("Well done") : gettext("On hold");
  $("end-message").textContent = message;
  $("end-message").focus();
}

const fetchTask = async () => present(await request(setup.urls["api-next"], {}));

async function submit(move) {
  const reply = await deliver(task, "answer", move);
  answered(reply.points);
  updateOffers();
  if (paid && !move.skip) paid.done++;
  if (!reply.feedback) return present(reply);
  Object.assign(training, { answered: reply.feedback.answered, needed: reply.feedback.needed });
  display(screens.feedback(kind, task, move.answer, reply.feedback), () => present(reply));
}

/** Run one step of the loop at a time. If the server refuses it, start again from the task that it holds. */
async function step(action) {
  if (busy) return;
  busy = true;
  $("desk").ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // The server may take us for somebody else by now, so let it draw the page again.
    if (error.status === 404) return location.reload();
    toast(error.status === 409 ? gettext("You had already answered that one, in another tab.") : gettext("That task changed before your answer arrived. Please look again."));
    await fetchTask();
  } finally {
    busy = false;
    $("desk").ariaBusy = "false";
  }
}

// An answer on its way can no longer be changed.
$("desk").addEventListener("click", (event) => busy && event.target.closest("#open-help, .zoom") === null && event.stopPropagation(), true);
// The second half of a double click would dismiss the feedback that the first half brought.
$("send").onclick = (event) => event.detail < 2 && step(() => onSend(screen.move()));
$("undo").onclick = () => screen.undo();
$("again").onclick = () =>
  step(async () => {
    await fetchTask();
    if (!task) toast(gettext("Nothing new yet."));
  });

wireDialogs(kind, {
  skip: ({ reason, comment }) => step(() => submit({ skip: reason || true, comment })),
  comment: ({ text }) =>
    deliver(task, "comment", { text }).then(
      () => toast(gettext("Thank you. Your comment is with the project's team.")),
      (error) => toast(error.message),
    ),
  report: () =>
    step(async () => {
      await deliver(task, "report", {});
      toast(gettext("Thank you. It is hidden until the project's team has looked at it."));
      await submit({ skip: true });
    }),
});
listenToKeys();
for (const message of $("toasts").children) fade(message);

step(async () => {
  const replies = await deliverLeftovers();
  if (replies.length) toast(gettext("The answer that was waiting on this device has been sent."));
  for (const { feedback } of replies) training.answered = feedback?.answered ?? training.answered;
  const score = startScore();
  if (paid) paid.done = (await score).tasks_done ?? paid.done;
  await fetchTask();
});
