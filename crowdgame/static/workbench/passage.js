/** A text as one element for each token, since markables may nest and even cross. */
export class Passage {
  constructor(element, { tokens, markables }) {
    Object.assign(this, { element, tokens, markables });
    this.byName = new Map(markables.map((markable) => [markable.name, markable]));
    this.covering = tokens.map(() => []);
    for (const markable of markables.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
      for (let at = markable.start; at < markable.end; at++) this.covering[at].push(markable);
    }
    this.words = [];
    this.gaps = [];
    tokens.forEach(([word, gap], at) => {
      const around = this.covering[at];
      this.words.push(this.#add(word, around));
      this.gaps.push(this.#add(gap, around.filter((markable) => at + 1 < markable.end)));
      this.words[at].dataset.at = at;
    });
  }

  #add(text, around) {
    const span = this.element.appendChild(document.createElement("span"));
    const shown = around.filter((markable) => !markable.hidden);
    span.textContent = text;
    span.classList.toggle("markable", shown.length > 0);
    span.classList.toggle("nested", shown.length > 1);
    span.classList.toggle("golden", Boolean(shown[0]?.gold));
    span.classList.toggle("concealed", Boolean(around[0]?.hidden));
    return span;
  }

  phrase({ start, end }) {
    return this.tokens.slice(start, end).flat().join("").trim();
  }

  /** Give a class to these spans of tokens, and to no others. */
  mark(name, spans) {
    for (const old of this.element.querySelectorAll(`.${name}`)) old.classList.remove(name);
    for (const { start, end } of spans) {
      for (const part of [...this.words.slice(start, end), ...this.gaps.slice(start, end - 1)]) part.classList.add(name);
    }
  }

  reveal({ start }) {
    const top = this.words[start].offsetTop;
    const { scrollTop, clientHeight } = this.element;
    if (top < scrollTop || top > scrollTop + clientHeight - 60) this.element.scrollTop = top - clientHeight * 0.6;
  }

  /** The markables that an answer such as DO(ne1 ne2) names. */
  named(answer) {
    const names = /\((.*)\)/.exec(answer)?.[1].split(/[\s,]+/) ?? [];
    return names.map((name) => this.byName.get(name)).filter(Boolean);
  }
}
