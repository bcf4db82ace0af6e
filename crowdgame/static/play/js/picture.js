// A picture that fits its frame, and can be zoomed and dragged.

import { h, iconButton, put } from "./page.js";

const STEP = 1.6;
const CLOSEST = 10;

export const pictureKeys = [[["+", "−", "0"], gettext("Zoom in, zoom out, fit")]];

export function picture(address, description) {
  const missing = () => h("p", {}, gettext("The picture could not be loaded. You can skip this one."));
  const frame = h("div", { class: "frame", tabindex: 0, role: "region", "aria-label": gettext("Picture") });
  if (!address) return h("div", { class: "viewer" }, put(frame, missing()));

  let zoom = 1;
  const fingers = new Map();

  /** Zoom so that what is under the given point of the window stays there. */
  function zoomTo(wanted, point) {
    const box = frame.getBoundingClientRect();
    const x = point ? point.clientX - box.left : box.width / 2;
    const y = point ? point.clientY - box.top : box.height / 2;
    const next = Math.min(Math.max(wanted, 1), CLOSEST);
    const [left, top] = [frame.scrollLeft + x, frame.scrollTop + y].map((offset) => (offset * next) / zoom);
    zoom = next;
    frame.style.setProperty("--zoom", zoom);
    // The other two buttons are about to go.
    if (zoom === 1 && controls.contains(document.activeElement)) controls.firstChild.focus();
    frame.classList.toggle("zoomed", zoom > 1);
    frame.scrollTo(left - x, top - y);
  }

  function drag(event) {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((finger) => finger !== event);
    const distance = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    if (other) zoomTo((zoom * distance(event)) / distance(before), other);
    else frame.scrollBy(before.clientX - event.clientX, before.clientY - event.clientY);
  }

  const release = (event) => fingers.delete(event.pointerId);
  const controls = h(
    "div",
    { class: "zoom" },
    iconButton("plus", gettext("Zoom in"), "+ =", () => zoomTo(zoom * STEP)),
    iconButton("minus", gettext("Zoom out"), "-", () => zoomTo(zoom / STEP)),
    iconButton("fit", gettext("Fit the picture"), "0", () => zoomTo(1)),
  );
  const image = h("img", {
    referrerpolicy: "no-referrer",
    src: address,
    alt: description || gettext("The picture that this task is about"),
    draggable: "false",
    ondblclick: (event) => zoomTo(zoom > 1 ? 1 : STEP ** 2, event),
    onpointerdown(event) {
      fingers.set(event.pointerId, event);
      image.setPointerCapture(event.pointerId);
    },
    onpointermove: drag,
    onpointerup: release,
    onpointercancel: release,
    onerror() {
      put(frame, missing());
      controls.remove();
    },
  });
  return h("div", { class: "viewer" }, put(frame, image), controls);
}
