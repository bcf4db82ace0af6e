// Requests that outlast a dropped connection, a restart, a reload and an expired sign-in.
// Everything that the play API takes is safe to send twice.

import { $, setup } from "./page.js";
import { forget, keep, keysUnder, recall } from "./storage.js";

const TIMEOUT = 15_000;
const PAUSES = [500, 1000, 2000, 4000, 8000];
const KEPT_FOR = 7 * 86_400_000;
const OUTBOX = `outbox:${setup.project}:`;

export class Refused extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

let unsent = 0;
let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

export const taskUrl = (task, action) => setup.urls["api-next"].replace(/projects\/[^/]+\/next$/, `tasks/${task.id}/${action}`);

/** One try. It gives status 0 where no whole reply came. */
export async function attempt(url, body) {
  // Read each time: signing in from another tab changes it.
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { Accept: "application/json", "Content-Type": "application/json", "X-CSRFToken": csrf },
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const unreadable = (error) => (response.ok ? Promise.reject(error) : {});
    return { status: response.status, data: response.status === 204 ? {} : await response.json().catch(unreadable) };
  } catch {
    return { status: 0 };
  }
}

/** Try until the server has said yes or no, and show the player what is happening meanwhile. */
export async function request(url, body) {
  for (let tries = 0; ; tries++) {
    const { status, data } = await attempt(url, body);
    const signedOut = status === 401 || status === 403;
    if (status && status < 500 && ![408, 429].includes(status) && !signedOut) {
      $("trouble").hidden = true;
      if (status >= 400) throw new Refused(status, data.detail);
      return data;
    }
    showTrouble(signedOut, status === 429 && data.detail);
    await pause(signedOut ? 60_000 : (PAUSES[tries] ?? PAUSES.at(-1)));
  }
}

function showTrouble(signedOut, detail) {
  const cause = signedOut ? gettext("You have been signed out.") : detail || gettext("The server cannot be reached. Trying again…");
  const comfort = unsaved ? gettext("Keep this page open, and your answer will be sent.") : gettext("Your answer is kept on this device.");
  const text = unsent ? `${cause} ${comfort}` : cause;
  if ($("trouble-text").textContent !== text) $("trouble-text").textContent = text;
  $("sign-in").hidden = !signedOut;
  $("retry").hidden = signedOut;
  $("trouble").hidden = false;
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      over.abort();
      resolve();
    };
    for (const [target, event] of [[window, "online"], [window, "focus"], [$("retry"), "click"]]) {
      target.addEventListener(event, end, { signal: over.signal });
    }
    setTimeout(end, milliseconds);
  });
}

/** Send something of the player's, keeping it in the browser until the server has it. */
export function deliver(task, action, body) {
  const key = `${OUTBOX}${Date.now()}:${task.id}:${action}`;
  const letter = { url: taskUrl(task, action), body, player: setup.player, at: Date.now() };
  return post(key, letter, keep(key, letter), true);
}

async function post(key, letter, saved, keepIfUnknown) {
  unsent++;
  unsaved += !saved;
  try {
    const reply = await request(letter.url, letter.body);
    forget(key);
    return reply;
  } catch (error) {
    // 404 may only mean that somebody else is signed in now. Its owner can still send it.
    if (!(error.status === 404 && keepIfUnknown)) forget(key);
    throw error;
  } finally {
    unsent--;
    unsaved -= !saved;
  }
}

/** Send what an earlier visit left behind. Gives the replies. */
export async function deliverLeftovers() {
  const replies = [];
  for (const key of keysUnder(OUTBOX)) {
    const letter = recall(key);
    if (!letter) continue;
    const somebodyElses = letter.player !== setup.player && Date.now() - letter.at < KEPT_FOR;
    replies.push(await post(key, letter, true, somebodyElses).catch(() => null));
  }
  return replies.filter(Boolean);
}
