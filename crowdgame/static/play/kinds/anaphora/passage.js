// A text on the page, drawn once. Highlights only change classes, so no word ever moves.

import { h } from "../../js/page.js";

const CONTEXT_TOKENS = 5;
const LONGEST_QUOTE = 70;
const MEASURING_MILLISECONDS = 300;
const size = (phrase) => phrase.end - phrase.start;

export const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

export class Passage {
  #covering = new WeakMap(); // From a span to the phrases over it, shortest first.
  #marked = new Map(); // From a class to the spans that have it.

  constructor({ tokens, sentences, paragraphs, markables, language }) {
    this.tokens = tokens;
    this.sentences = sentences;
    this.phrases = markables.map((markable, order) => ({ ...markable, order, spans: [] }));
    this.byId = new Map(this.phrases.map((phrase) => [phrase.id, phrase]));
    this.element = h("div", { class: "reader passage", lang: language, tabindex: 0, role: "region", "aria-label": gettext("Text") });
    this.#draw(new Set(paragraphs));
    this.#restWhatIsOutOfSight();
  }

  /** Once paragraphs have their true heights at this width, the browser may skip those out of sight. */
  #restWhatIsOutOfSight() {
    let width;
    let timer;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === width) return;
      width = contentRect.width;
      this.element.classList.remove("measured");
      clearTimeout(timer);
      timer = setTimeout(() => this.element.classList.add("measured"), MEASURING_MILLISECONDS);
    }).observe(this.element);
  }

  /** Cut the text wherever a phrase starts or ends. That also serves phrases that overlap without nesting. */
  #draw(paragraphs) {
    const starting = new Map();
    for (const phrase of this.phrases) starting.set(phrase.start, [...(starting.get(phrase.start) ?? []), phrase]);
    let paragraph;
    let open = [];
    let text = "";
    const cut = () => {
      if (text && open.length) {
        const span = paragraph.appendChild(document.createElement("span"));
        span.textContent = text;
        this.#covering.set(span, open);
        for (const phrase of open) phrase.spans.push(span);
      } else if (text) paragraph.append(text);
      text = "";
    };
    this.tokens.forEach(([word, space], n) => {
      if (n === 0 || paragraphs.has(n)) {
        cut();
        paragraph = this.element.appendChild(h("p", { dir: "auto" }));
      }
      if (starting.has(n)) {
        cut();
        open = [...open, ...starting.get(n)].sort((a, b) => size(a) - size(b));
      }
      text += word;
      if (open.some((phrase) => phrase.end === n + 1)) {
        cut();
        open = open.filter((phrase) => phrase.end > n + 1);
      }
      text += space;
    });
    cut();
  }

  phrasesAt(element) {
    return this.#covering.get(element) ?? [];
  }

  words(start, end) {
    return this.tokens.slice(Math.max(start, 0), end).flat().join("").replace(/\s+/g, " ");
  }

  text(phrase) {
    return (phrase.text ??= this.words(phrase.start, phrase.end).trim());
  }

  /** The phrase, with the middle left out of a long one. */
  quote(phrase) {
    if (this.text(phrase).length <= LONGEST_QUOTE || size(phrase) < 10) return this.text(phrase);
    return `${this.words(phrase.start, phrase.start + 5).trim()} … ${this.words(phrase.end - 3, phrase.end).trim()}`;
  }

  /** The few words before and after a phrase. */
  around(phrase) {
    const after = this.tokens[phrase.end - 1][1] + this.words(phrase.end, phrase.end + CONTEXT_TOKENS);
    return [this.words(phrase.start - CONTEXT_TOKENS, phrase.start), after];
  }

  sentenceOf(phrase) {
    return this.sentences.findLastIndex((start) => start <= phrase.start);
  }

  sentence(number) {
    return this.words(this.sentences[number] ?? 0, this.sentences[number + 1]);
  }

  mark(name, phrases) {
    for (const span of this.#marked.get(name) ?? []) {
      span.classList.remove(name);
      if (!span.matches(".target, .linked, .right")) span.removeAttribute("role");
    }
    const spans = phrases.flatMap((phrase) => phrase.spans);
    for (const span of spans) {
      span.classList.add(name);
      if (name !== "hover") span.setAttribute("role", "mark");
    }
    this.#marked.set(name, spans);
  }

  /** Scroll only if the phrase is out of sight. Its companions are shown too, where they fit. */
  reveal(phrase, companions = []) {
    if (!phrase.spans.length) return;
    const view = this.element.getBoundingClientRect();
    const extent = (phrases) => {
      const boxes = phrases.flatMap((each) => [each.spans[0], each.spans.at(-1)]).map((span) => span.getBoundingClientRect());
      return [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    };
    const margin = Math.min(view.height / 10, 32);
    const room = view.height - 2 * margin;
    let [top, bottom] = extent([phrase, ...companions.filter((each) => each.spans.length)]);
    if (bottom - top > room) [top, bottom] = extent([phrase]);
    if (top >= view.top && bottom <= view.bottom - margin) return;
    this.element.scrollTop += top - view.top - margin - Math.max(room - (bottom - top), 0) / 2;
  }
}
