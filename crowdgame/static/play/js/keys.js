// A key presses whichever visible control names it in aria-keyshortcuts, so the two cannot drift apart.

import { $ } from "./page.js";
import { keep, recall } from "./storage.js";

const FIELDS = "input, textarea, select";
const REPEATING = /^(Shift\+)?Arrow|^[-+]$/;

function nameOf(event) {
  if (event.key.length === 1) return event.key.toUpperCase();
  return (event.shiftKey ? "Shift+" : "") + event.key;
}

function controlFor(name) {
  const named = document.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
  return [...named].find((control) => !control.disabled && !control.closest("[hidden]"));
}

function onKey(event) {
  if (!event.key || event.defaultPrevented || event.isComposing || event.altKey) return;
  const name = nameOf(event);
  const { target } = event;
  const dialog = document.querySelector("dialog[open]");
  if (event.ctrlKey || event.metaKey) {
    if (name === "Enter") (dialog ? dialog.querySelector("[value=yes]") : controlFor(name))?.click();
    return;
  }
  if (dialog) return;
  if (target.matches(FIELDS)) {
    if (name === "Escape") $("panel").focus();
    return;
  }
  // Enter on a button presses that button, unless it is the answer already chosen.
  if (name === "Enter" && target.matches("a, button:not([aria-pressed=true])")) return;
  if (name.startsWith("Arrow") && target.matches("[role=region]")) return;
  if (name.length === 1 && !$("shortcuts").checked) return;
  const control = controlFor(name);
  if (!control) return;
  event.preventDefault();
  if (event.repeat && !REPEATING.test(name)) return;
  if (target.matches("a, button")) $("panel").focus();
  if (control.matches(FIELDS)) control.focus();
  else control.click();
}

export function listenToKeys() {
  const toggle = $("shortcuts");
  const apply = () => document.body.classList.toggle("no-shortcuts", !toggle.checked);
  toggle.checked = recall("shortcuts") ?? true;
  toggle.onchange = () => {
    keep("shortcuts", toggle.checked);
    apply();
  };
  apply();
  addEventListener("keydown", onKey);
  // After a click, Enter should send the answer, not press the same button again.
  $("desk").addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (event.detail && focused.matches("#desk button, .passage, body")) $("panel").focus({ preventScroll: true });
  });
}
