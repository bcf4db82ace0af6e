// Small behaviours that a page asks for with data attributes.
import { post } from "./requests.js";

function each(selector, attach) {
  document.querySelectorAll(selector).forEach(attach);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const matching = [...document.querySelectorAll("[data-key]")].filter((one) => one.dataset.key === event.key.toLowerCase());
  matching.find((one) => one.offsetParent)?.click();
});

each("[data-confirm]", (button) => {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
});

each("[data-all]", (all) => {
  all.addEventListener("change", () => each(`[name=${all.dataset.all}]`, (box) => (box.checked = all.checked)));
});

each("[data-copy]", (button) => {
  button.addEventListener("click", async () => {
    const field = button.previousElementSibling;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl+C"; // There is no clipboard without HTTPS.
    }
  });
});

each("[data-max-bytes]", (input) => {
  function check(event) {
    // The admin theme's own listener would write the file's name into the nearest text field.
    event.stopImmediatePropagation();
    const { maxBytes, maxFiles } = input.dataset;
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    let problem = "";
    if (size > maxBytes) problem = `An upload can hold ${maxBytes / 2 ** 20} MB at most. Send it in parts.`;
    if (input.files.length > maxFiles) problem = `An upload takes ${maxFiles} files at most. Put them in a zip.`;
    input.setCustomValidity(problem);
    input.reportValidity();
  }
  input.addEventListener("change", check, { capture: true });
});

each("[data-busy]", (form) => {
  const button = form.querySelector("button");
  const label = button.textContent;
  form.addEventListener("submit", () => Object.assign(button, { textContent: form.dataset.busy, disabled: true }));
  addEventListener("pageshow", () => Object.assign(button, { textContent: label, disabled: false }));
});

each("[data-markdown]", (shown) => {
  const source = document.getElementById(shown.dataset.source);
  let timer;
  async function render() {
    const text = source.value;
    // The server's Markdown lets no HTML through.
    const html = await (await post(shown.dataset.markdown, { text }, "text/html")).text();
    if (text === source.value) shown.innerHTML = html;
  }
  source.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => render().catch((error) => (shown.textContent = error.message)), 250);
  });
});

each("[data-poll]", (card) => {
  const status = card.querySelector("[role=status]");
  const bar = card.querySelector("progress");
  async function poll(wait) {
    let job = null;
    try {
      const reply = await fetch(card.dataset.poll);
      if (reply.redirected || reply.status === 404) return location.reload();
      job = await reply.json();
    } catch {
      status.textContent = "The server cannot be reached. Trying again.";
    }
    if (bar) bar.hidden = !job;
    if (job && job.phase !== card.dataset.phase) return location.reload();
    if (job) status.textContent = job.progress;
    setTimeout(poll, wait, Math.min(wait * 1.3, 2000));
  }
  poll(250);
});
