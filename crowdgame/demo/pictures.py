"""The demo's pictures, with model-labelled tags for simulated players and reviewers to draw on."""

from collections.abc import Callable
from dataclasses import dataclass

from crowdgame.demo import scenes
from crowdgame.demo.canvas import Canvas

CREDIT = "Drawn for the crowdgame demo"
RIGHTS = "MIT licence"


@dataclass(frozen=True)
class Picture:
    key: str
    title: str
    description: str  # Its catalogue text.
    scene: Callable[[], Canvas]
    fitting: tuple[str, ...]  # The most obvious first.
    unfitting: tuple[str, ...]  # Misperceptions, opinions, misspellings and other languages.

    def png(self) -> bytes:
        return self.scene().png()


def _tags(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


PICTURES = (
    Picture(
        "harbour",
        "Morning in the Harbour",
        "Two sailing boats pass a lighthouse as the sun rises over the sea.",
        scenes.harbour,
        _tags(
            "boat, lighthouse, sea, harbour, sun, sail, houses, birds, clouds, water, sunrise, quay, waves, "
            "mast, rock, seascape, sky, coast"
        ),
        _tags("nice, my holiday, lighthuose, bateau, submarine, desert, boring, whale"),
    ),
    Picture(
        "still-life",
        "Still Life with Fruit and Flowers",
        "A bowl of fruit, a blue vase and a bottle stand on a table with a white cloth.",
        scenes.still_life,
        _tags(
            "fruit, flowers, vase, bowl, bottle, apple, still life, pear, lemon, grapes, orange, table, "
            "tablecloth, wine, leaves, bouquet, food"
        ),
        _tags("yummy, i am hungry, botle, blumen, banana, skull, ugly, teapot"),
    ),
    Picture(
        "night-street",
        "A Street Asleep",
        "A bicycle stands between two street lamps, under a full moon.",
        scenes.night_street,
        _tags(
            "night, moon, bicycle, street, houses, stars, street lamp, windows, city, road, chimney, roof, "
            "pavement, door, full moon, light, sky"
        ),
        _tags("creepy, looks like home, bicylce, noche, tram, rain, cool, horse"),
    ),
    Picture(
        "garden",
        "The Garden in Summer",
        "A path leads past flower beds, a bench and an apple tree to a white fence.",
        scenes.garden,
        _tags(
            "garden, flowers, tree, bench, fence, butterfly, sun, path, apples, grass, summer, apple tree, "
            "hedge, cloud, lawn, sky, picket fence"
        ),
        _tags("lovely, so pretty!, buterfly, giardino, fountain, snow, childish, tractor"),
    ),
    Picture(
        "winter-cabin",
        "Cabin below the Peaks",
        "Snow falls on a log cabin and a snowman, among pine trees in the mountains.",
        scenes.winter_cabin,
        _tags(
            "snow, mountains, cabin, snowman, winter, pine trees, smoke, chimney, landscape, house, trees, "
            "window, hat, scarf, snowflakes, peak, roof"
        ),
        _tags("brrr, want to go there, mountian, schnee, beach, pyramid, awful, reindeer"),
    ),
    Picture(
        "cat-at-window",
        "Ginger Keeps Watch",
        "A cat sits on a windowsill between a pile of books and a potted plant.",
        scenes.cat_at_window,
        _tags(
            "cat, window, curtains, plant, books, windowsill, sun, hills, pet, whiskers, tail, flowerpot, "
            "animal, cloud, interior, ginger cat, stripes"
        ),
        _tags("cute, just like mine, curtians, gato, dog, fox, funny, television"),
    ),
)
