"""How the play page feels in Chromium, on a text of 10,000 words served by `crowdgame serve`.

    python -m benchmarks.play_page [--words 10000] [--tasks 60]

Times run from a key press to the frame that shows its effect. CPU is that of the page's main thread.
"""

import argparse
import gzip
import random
import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.rig.site import Site

SUBJECTS = ("The inspector", "She", "Her assistant", "The owner of the bakery", "A neighbour", "He")
VERBS = ("found", "examined", "carried", "described")
OBJECTS = ("the key to his cellar", "a letter", "it", "her hat and the parcel", "the map of the old town")

# Resolves after the frame in which the page is no longer waiting for the server.
PRESS = """async (key) => {
  const start = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  do await new Promise(requestAnimationFrame); while (desk.ariaBusy === "true");
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""
SCROLL = """async () => {
  const start = performance.now();
  document.querySelector(".passage").scrollBy(0, 120);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def text_of(words: int) -> str:
    dice, paragraphs = random.Random(0), []
    while words > 0:
        paragraphs.append(
            " ".join(" ".join(map(dice.choice, (SUBJECTS, VERBS, OBJECTS))) + "." for _ in range(12))
        )
        words -= len(paragraphs[-1].split())
    return "\n\n".join(paragraphs)


def measure(page: Page, address: str, tasks: int) -> None:
    devtools = page.context.new_cdp_session(page)

    def cpu() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def report(name: str, action: Callable[[], float], prepare: Callable[[], object] = list) -> None:
        times, work = [], []
        for _ in range(tasks):
            prepare()
            before = cpu()
            times.append(action())
            work.append(cpu() - before)
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{name:32} median {median:5.0f} ms   p95 {slow:5.0f} ms   CPU {statistics.median(work):5.1f} ms"
        )

    def press(key: str) -> Callable[[], float]:
        return lambda: float(page.evaluate(PRESS, key))

    page.goto(f"{address}/p/long/")
    page.get_by_role("button", name="Play now").click()
    page.wait_for_selector("#desk[aria-busy=false]")
    responses = []
    page.on("response", lambda response: responses.append(response))
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    page.reload()
    page.wait_for_selector("#desk[aria-busy=false]")
    print(f"First task, nothing cached       {page.evaluate('performance.now()'):.0f} ms")
    for name, is_text in (("Page, scripts and styles", False), ("The text", True)):
        own = {each.url: each for each in responses if each.url.endswith("/document") == is_text}.values()
        sent = sum(each.request.sizes()["responseBodySize"] for each in own)
        packed = sum(len(gzip.compress(each.body())) for each in own)
        print(f"{name:32} {sent / 1000:.0f} kB as served, {packed / 1000:.0f} kB gzipped")
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    report("Send to next task", press("Enter"), press("1"))
    report("Start picking a phrase", press("2"), press("1"))
    report("Step to another phrase", press("ArrowRight"))
    report("Scroll, per frame", lambda: float(page.evaluate(SCROLL)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--tasks", type=int, default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, text = Site(Path(folder)), Path(folder) / "long.txt"
        text.write_text(text_of(arguments.words))
        settings = ("--set=state=open", "--set=min_seconds=0", "--set=profiling=false")
        print(site.run("import", "long", text, "--kind", "anaphora", *settings).stdout.strip())
        with (
            site.server() as server,
            playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
        ):
            measure(browser.new_page(), f"http://127.0.0.1:{server.port}", arguments.tasks)


if __name__ == "__main__":
    main()
