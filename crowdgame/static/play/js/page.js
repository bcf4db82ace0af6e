// What every module needs of the page: its settings, building elements, and telling the player things.

export const $ = (id) => document.getElementById(id);
export const setup = JSON.parse($("setup").textContent);

const ICONS = new URL("../icons.svg", import.meta.url).pathname;
const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLISECONDS = 6000;

/** An element. Strings among the children become text, never markup. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return put(element, children);
}

export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${ICONS}#${name}`);
  return svg;
}

export const keycap = (key) => h("kbd", { "aria-hidden": "true" }, key);

export function iconButton(name, label, keys, onclick) {
  return h("button", { class: "button", "aria-label": label, title: label, "aria-keyshortcuts": keys, onclick }, icon(name));
}

/** One of several answers. */
export function option({ label, detail, key, onclick }) {
  return h(
    "button",
    { class: "option", "aria-pressed": "false", "aria-keyshortcuts": key, onclick },
    key && keycap(key),
    h("span", { dir: "auto" }, label, detail && h("small", {}, detail)),
  );
}

export function press(buttons, chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}

/** A translated sentence with elements or text in its %(name)s places. */
export function fill(sentence, values) {
  return sentence.split(/%\((\w+)\)s/).map((part, n) => (n % 2 ? values[part] : part));
}

export const format = (sentence, values) => fill(sentence, values).join("");

/** For screen readers alone. */
export function say(text) {
  put($("voice"), h("p", {}, text));
}

export function toast(text) {
  fade($("toasts").appendChild(h("p", { class: "toast" }, text)));
}

export function fade(element) {
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}
