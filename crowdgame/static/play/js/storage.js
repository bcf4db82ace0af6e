// What the browser remembers across reloads. Play goes on without it where storage is refused or full.

const PREFIX = "crowdgame:";

function guarded(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const recall = (key) => guarded(() => JSON.parse(localStorage.getItem(PREFIX + key)), null);
export const forget = (key) => guarded(() => localStorage.removeItem(PREFIX + key));

/** Says whether the value is now safe from a reload. */
export function keep(key, value) {
  return guarded(() => {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  }, false);
}

export function keysUnder(start) {
  const keys = guarded(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length)).sort();
}
