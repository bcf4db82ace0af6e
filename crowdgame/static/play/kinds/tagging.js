// Tagging: words that describe a picture.

import { $, fill, format, h, icon, put, say, setup } from "../js/page.js";
import { picture, pictureKeys } from "../js/picture.js";
import { attempt } from "../js/server.js";
import { keep, recall } from "../js/storage.js";

const MAX_TAGS = 20;
const MAX_LENGTH = 100;
const SEPARATORS = /[,;،、，\n]/;
const DRAFT = `draft:${setup.project}`;

export const skipReasons = { no_picture: gettext("The picture does not show") };

export const keys = [[["T"], gettext("Type a tag")], [["↵"], gettext("Add the tag. In an empty field, send them all")], [["M"], gettext("Take a spelling suggestion")], ...pictureKeys];

export const guide = () => [
  h("p", {}, gettext("Add the words that somebody would search for to find this picture: things, people, places, colours, mood.")),
  h("p", {}, gettext("Keep each tag short. “Lighthouse” and “stormy sea” are useful. “Nice” and “picture” are not.")),
];

export function show({ item }, stage) {
  const joined = (parts, separator) => parts.filter(Boolean).join(separator);
  const maker = joined([item.creator, item.date], ", ");
  const rights = joined([item.credit, item.rights], " · ");
  const caption = [item.title && h("cite", {}, item.title), item.title && maker && " · ", maker, rights && h("small", {}, rights)];
  put(stage, picture(item.image, item.title), caption.some(Boolean) && h("p", { class: "caption", id: "context", dir: "auto" }, caption));
}

export const question = () => gettext("What do you see in this picture?");

export const claim = (task, tag) => fill(gettext("A good tag for this picture is %(tag)s"), { tag: h("strong", { dir: "auto" }, tag) });

export function solution(task, good, given) {
  const yours = given.map(canonical);
  const tag = (name) => h("span", { class: yours.includes(name) ? "chip given" : "chip", dir: "auto" }, yours.includes(name) && icon("check"), name);
  return [gettext("Good tags for this picture:"), h("span", { class: "chips" }, good.map(tag))];
}

const canonical = (tag) => tag.normalize("NFC").toLowerCase();
const tidy = (tag) => [...tag.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim()].slice(0, MAX_LENGTH).join("");

function withTyped(tags, text) {
  const all = [...tags, ...text.split(SEPARATORS).map(tidy).filter(Boolean)];
  return all.filter((tag, n) => all.findIndex((other) => canonical(other) === canonical(tag)) === n);
}

export function editor(task, changed) {
  const draft = recall(DRAFT);
  let tags = draft?.task === task.id && draft.player === setup.player ? draft.tags : [];
  const list = h("ul", { class: "chips", "aria-label": gettext("Your tags") });
  const note = h("p", { class: "hint", role: "status" });
  const input = h("input", {
    "aria-label": gettext("Type a tag"),
    "aria-describedby": "question context",
    "aria-keyshortcuts": "T",
    placeholder: gettext("Type a tag"),
    lang: setup.language,
    dir: "auto",
    spellcheck: "true",
    autocapitalize: "none",
    autocomplete: "off",
    enterkeyhint: "enter",
    oninput: (event) => (SEPARATORS.test(input.value) && !event.isComposing ? add() : edited()),
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (input.value.trim()) add();
      else if (!event.repeat) $("send").click();
    },
  });
  const all = () => withTyped(tags, input.value);

  function edited() {
    keep(DRAFT, { task: task.id, player: setup.player, tags: all() });
    if (all().length > MAX_TAGS) put(note, format(gettext("Send at most %(n)s tags. Please remove some."), { n: MAX_TAGS }));
    changed();
  }

  function set(next) {
    tags = next;
    put(note);
    draw();
    edited();
  }

  function draw() {
    const remove = (tag) => set(tags.filter((other) => other !== tag));
    const label = (tag) => format(gettext("Remove %(tag)s"), { tag });
    const chip = (tag) => h("button", { class: "chip given", "aria-label": label(tag), onclick: () => remove(tag) }, h("bdi", {}, tag), icon("cross"));
    put(list, tags.map((tag) => h("li", {}, chip(tag))));
  }

  function add() {
    const added = all().slice(tags.length);
    input.value = "";
    set([...tags, ...added]);
    input.focus();
    if (!added.length) return;
    say(format(gettext("Added %(tag)s"), { tag: added.join(", ") }));
    suggest(added.at(-1));
  }

  async function suggest(tag) {
    const { data } = await attempt(`${setup.urls.spelling}?${new URLSearchParams({ tag })}`);
    const better = data?.suggestion;
    if (!better || !tags.includes(tag)) return;
    const accept = () => {
      set(withTyped(tags.map((other) => (other === tag ? better : other)), ""));
      input.focus();
    };
    const button = h("button", { class: "chip", "aria-keyshortcuts": "M", onclick: accept }, better);
    put(note, fill(gettext("Did you mean %(tag)s?"), { tag: button }));
  }

  draw();
  return {
    element: [
      h("div", { class: "entry" }, input, h("button", { class: "button", onclick: add }, gettext("Add"))),
      list,
      note,
      h("p", { class: "hint" }, format(gettext("You give your tags under %(licence)s."), setup)),
    ],
    answer: () => (all().length && all().length <= MAX_TAGS ? all() : null),
    canUndo: () => all().length > 0,
    undo() {
      const kept = input.value ? tags : tags.slice(0, -1);
      input.value = "";
      set(kept);
    },
    repeats: (answer) => all().map(canonical).includes(answer),
    focus() {
      // On a phone the keyboard would cover the picture before the player has seen it.
      if (matchMedia("(pointer: coarse)").matches) return false;
      input.focus();
      return true;
    },
  };
}
