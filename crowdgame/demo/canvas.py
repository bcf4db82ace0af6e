"""Flat shapes with smooth edges."""

from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageColor, ImageDraw

WIDTH, HEIGHT = 1200, 900
FINER = 2  # Pillow does not smooth edges, so draw large and shrink.


class Canvas:
    """Every shape takes its colour first. Coordinates are pixels of the finished picture."""

    def __init__(self, top: str, bottom: str, horizon: int = HEIGHT) -> None:
        """Start with a wash from one colour at the top to another at the horizon."""
        self._image = Image.new("RGB", (WIDTH * FINER, HEIGHT * FINER), bottom)
        self._draw = ImageDraw.Draw(self._image)
        ends = list(zip(ImageColor.getrgb(top), ImageColor.getrgb(bottom), strict=True))
        for y in range(horizon * FINER):
            colour = tuple(round(first + (last - first) * y / (horizon * FINER)) for first, last in ends)
            self._draw.line((0, y, WIDTH * FINER, y), colour)

    def box(self, colour: str, x: float, y: float, width: float, height: float, corner: float = 0) -> None:
        self._draw.rounded_rectangle(_fine(x, y, x + width, y + height), corner * FINER, colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        down = down or across
        self._draw.ellipse(_fine(x - across, y - down, x + across, y + down), colour)

    def half(self, colour: str, x: float, y: float, across: float, down: float) -> None:
        """The lower half of an oval, or the upper if `down` is negative."""
        bounds = _fine(x - across, y - abs(down), x + across, y + abs(down))
        self._draw.pieslice(bounds, *((0, 180) if down > 0 else (180, 360)), colour)

    def shape(self, colour: str, *points: float) -> None:
        self._draw.polygon(_fine(*points), colour)

    def line(self, colour: str, width: float, *points: float) -> None:
        self._draw.line(_fine(*points), colour, round(width * FINER), "curve")
        for x, y in (points[:2], points[-2:]):
            self.oval(colour, x, y, width / 2)

    def leaf(self, colour: str, x: float, y: float, length: float, degrees: float) -> None:
        """From its stalk, pointing anticlockwise from the right."""
        along, across = cos(radians(degrees)), -sin(radians(degrees))
        points: list[float] = []
        for step in range(-16, 16):
            reach, bulge = length * abs(step) / 16, length / 5 * sin(radians(step * 180 / 16))
            points += (x + reach * along - bulge * across, y + reach * across + bulge * along)
        self.shape(colour, *points)

    def png(self) -> bytes:
        stream = BytesIO()
        self._image.reduce(FINER).save(stream, "PNG")
        return stream.getvalue()


def _fine(*values: float) -> list[float]:
    return [value * FINER for value in values]
