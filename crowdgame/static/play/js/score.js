// Points, level and streak in the top bar.

import { $, format, say, setup, toast } from "./page.js";
import { attempt } from "./server.js";

const LOOK_EVERY = 30_000;
const GAIN_SHOWN_FOR = 1500;
const number = new Intl.NumberFormat(document.documentElement.lang);

let { score, streak } = setup;
let lastLook = 0;
let gainTimer;

function draw() {
  $("points").textContent = number.format(score.points);
  $("level").textContent = format(gettext("Level %(level)s"), { level: score.level });
  $("level-progress").max = score.next_level - score.level_start;
  $("level-progress").value = score.points - score.level_start;
  $("streak").hidden = streak.days < 2;
  $("streak").lastChild.textContent = format(ngettext("%(n)s day in a row", "%(n)s days in a row", streak.days), { n: streak.days });
}

/** Ask for the points that other players' agreement has brought in. */
async function look(returning) {
  lastLook = Date.now();
  const before = score.points;
  const { status, data } = await attempt(setup.urls.score, {});
  if (status !== 200) return;
  const n = data.unseen;
  if (n && returning) {
    toast(format(ngettext("You earned %(n)s point while you were away.", "You earned %(n)s points while you were away.", n), { n }));
  } else if (n) {
    toast(format(ngettext("Other players agreed with you: %(n)s more point.", "Other players agreed with you: %(n)s more points.", n), { n }));
  }
  if (data.level > score.level) toast(format(gettext("You reached level %(level)s!"), data));
  // An answer may have overtaken this reply.
  score = { ...data, points: score.points === before ? data.points : Math.max(data.points, score.points) };
  draw();
}

export async function startScore() {
  draw();
  await look(true);
  return score;
}

export function answered(points) {
  score.points += points;
  if (!streak.today) streak = { days: streak.days + 1, today: true };
  draw();
  if (points) {
    $("gain").textContent = `+${points}`;
    clearTimeout(gainTimer);
    gainTimer = setTimeout(() => $("gain").replaceChildren(), GAIN_SHOWN_FOR);
    say(format(ngettext("%(n)s point earned.", "%(n)s points earned.", points), { n: points }));
  }
  if (score.points >= score.next_level || Date.now() - lastLook > LOOK_EVERY) look(false);
}
