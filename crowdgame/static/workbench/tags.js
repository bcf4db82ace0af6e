// The tag review queue. A key shows the next tag at once, while verdicts go to the server in order.
import { post } from "./requests.js";

const LOW = 6; // Fetch more when so few are left.
const WORDS = { useful: "useful", not_useful: "not useful", respell: "respelt" };
const byId = (id) => document.getElementById(id);
const list = byId("tags");
const waiting = [...list.children];
const known = new Set(waiting.map((card) => card.action));
const decided = []; // { card, verdict, reviews }, the latest last.
let putOff = 0;
let requests = Promise.resolve();
let exhausted = false;
let fetching = false;

function inTurn(request, recover) {
  requests = requests.then(request).catch((error) => {
    byId("trouble").hidden = false;
    byId("trouble").textContent = recover(error.message);
    show();
  });
}

function show() {
  for (const card of list.children) card.hidden = card !== waiting[0];
  for (const card of waiting.slice(0, 3)) card.querySelector("img")?.setAttribute("loading", "eager");
  byId("finished").hidden = waiting.length > 0 || !exhausted;
  byId("undo").disabled = !decided.length;
  const last = decided.at(-1);
  byId("latest").textContent = last ? `${decided.length} reviewed. “${last.card.dataset.tag}”: ${WORDS[last.verdict]}.` : "";
  if (waiting.length < LOW && !exhausted && !fetching) {
    fetching = true;
    inTurn(fetchMore, (cause) => `No more tags could be loaded. ${cause} Reload the page.`);
  }
}

async function fetchMore() {
  const reply = await fetch(`?after=${putOff}`);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!page.getElementById("tags")) throw new Error("You may be signed out.");
  const cards = [...page.getElementById("tags").children].map((card) => document.importNode(card, true));
  const fresh = cards.filter((card) => !known.has(card.action));
  for (const card of fresh) {
    known.add(card.action);
    waiting.push(list.appendChild(card));
  }
  exhausted = !fresh.length;
  fetching = false;
  show();
}

list.addEventListener("submit", (event) => {
  event.preventDefault();
  const entry = { card: waiting.shift(), verdict: event.submitter.value, reviews: [] };
  decided.push(entry);
  byId("trouble").hidden = true;
  inTurn(
    async () => Object.assign(entry, await (await post(entry.card.action, { verdict: entry.verdict })).json()),
    (cause) => {
      if (decided.includes(entry)) waiting.unshift(decided.splice(decided.indexOf(entry), 1)[0].card);
      return `The verdict on “${entry.card.dataset.tag}” was not saved. ${cause}`;
    },
  );
  show();
});

byId("undo")?.addEventListener("click", () => {
  const entry = decided.pop();
  waiting.unshift(entry.card);
  inTurn(
    () => entry.reviews.length && post(list.dataset.withdraw, entry.reviews.map((id) => ["reviews", id])),
    (cause) => `The verdict on “${entry.card.dataset.tag}” still stands. ${cause}`,
  );
  show();
});

byId("later")?.addEventListener("click", () => {
  if (waiting.shift()) putOff += 1;
  show();
});

if (waiting.length) show();
