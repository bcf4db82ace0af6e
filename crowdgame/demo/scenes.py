"""Six original pictures in a flat style."""

from math import cos, radians, sin
from random import Random

from crowdgame.demo.canvas import WIDTH, Canvas

CREAM, INK, RED, GOLD, WOOD = "#fdf6e7", "#2b2d42", "#d1495b", "#f4b942", "#7a4b32"
GREEN, DARK_GREEN = "#5b9a5b", "#2f6650"


def _cloud(c: Canvas, x: float, y: float, size: float) -> None:
    c.box(CREAM, x - 2 * size, y, 4 * size, size, size / 2)
    c.oval(CREAM, x - 0.6 * size, y, 0.9 * size)
    c.oval(CREAM, x + 0.7 * size, y + 0.15 * size, 0.65 * size)


def _bird(c: Canvas, x: float, y: float) -> None:
    c.line(INK, 4, x - 26, y - 4, x - 12, y - 12, x, y, x + 12, y - 12, x + 26, y - 4)


def _flower(c: Canvas, x: float, y: float, size: float, petals: str, heart: str = GOLD) -> None:
    for degrees in range(0, 360, 60):
        c.oval(petals, x + size * cos(radians(degrees)), y + size * sin(radians(degrees)), 0.62 * size)
    c.oval(heart, x, y, 0.6 * size)


def _pine(c: Canvas, x: float, y: float, size: float) -> None:
    c.box(WOOD, x - size / 20, y - size / 6, size / 10, size / 6)
    for tier in range(3):
        base, spread = y - size * (0.15 + 0.22 * tier), size * (0.3 - 0.065 * tier)
        c.shape(DARK_GREEN, x - spread, base, x + spread, base, x, base - size * 0.42)


def _sailing_boat(c: Canvas, x: float, y: float, size: float, hull: str) -> None:
    c.line(INK, size / 30, x, y, x, y - 1.6 * size)
    c.shape(CREAM, x + 6, y - 1.55 * size, x + 6, y - 0.12 * size, x + 0.85 * size, y - 0.12 * size)
    c.shape(GOLD, x - 6, y - 1.3 * size, x - 6, y - 0.12 * size, x - 0.65 * size, y - 0.12 * size)
    c.shape(
        hull, x - 0.85 * size, y, x + size, y, x + 0.7 * size, y + 0.3 * size, x - 0.6 * size, y + 0.3 * size
    )


def harbour() -> Canvas:
    c, rng = Canvas("#8ecae6", "#ffe3b8", 540), Random(1)
    c.oval("#ffc857", 640, 500, 105)
    _cloud(c, 230, 130, 48)
    _cloud(c, 760, 200, 34)
    c.box("#2a7f9e", 0, 540, WIDTH, 360)
    for _ in range(46):
        c.box("#5fb0c7", rng.uniform(-40, WIDTH), rng.uniform(560, 890), rng.uniform(40, 110), 6, 3)
    for n in range(5):
        c.box("#ffd98a", 550 + 14 * n, 554 + 20 * n, 180 - 28 * n, 7, 3)
    for n, (colour, top) in enumerate(((RED, 400), (GOLD, 370), ("#6a994e", 410), ("#e98a5b", 385))):
        x = 20 + 92 * n
        c.box(colour, x, top, 88, 540 - top)
        c.shape(INK, x - 5, top, x + 93, top, x + 44, top - 52)
        for dx, dy in ((14, 22), (52, 22), (14, 72), (52, 72)):
            c.box(CREAM, x + dx, top + dy, 22, 30, 3)
    c.box("#8d8a87", -10, 530, 440, 44, 6)
    c.half("#55586b", 1060, 600, 200, -95)
    c.shape(CREAM, 1005, 520, 1115, 520, 1092, 240, 1028, 240)
    c.shape(RED, 1009, 470, 1111, 470, 1106, 410, 1014, 410)
    c.shape(RED, 1019, 350, 1101, 350, 1097, 295, 1023, 295)
    c.box(GOLD, 1034, 185, 52, 50)
    c.box(INK, 1014, 230, 92, 13, 4)
    c.shape(RED, 1022, 187, 1098, 187, 1060, 142)
    _sailing_boat(c, 820, 640, 85, INK)
    _sailing_boat(c, 450, 770, 170, RED)
    for x, y in ((480, 190), (550, 140), (900, 110)):
        _bird(c, x, y)
    return c


def still_life() -> Canvas:
    c = Canvas("#264e57", "#3d7078", 620)
    c.box("#a8683f", 0, 620, WIDTH, 280)
    c.shape(CREAM, 400, 620, 1010, 620, 1090, 900, 330, 900)
    c.line("#7fa7c9", 12, 432, 626, 372, 900)
    c.line("#7fa7c9", 12, 978, 626, 1048, 900)
    for x, y, colour in ((150, 230, CREAM), (255, 140, "#f08a5d"), (365, 220, "#f6bdc0"), (262, 280, RED)):
        c.line(GREEN, 7, 255, 460, x, y)
        _flower(c, x, y, 34, colour)
    c.leaf(GREEN, 250, 430, 130, 150)
    c.leaf(GREEN, 260, 430, 130, 32)
    c.oval("#8a5231", 265, 722, 115, 20)
    c.oval("#3f6fb5", 255, 605, 108, 120)
    c.box("#3f6fb5", 213, 420, 84, 100)
    c.box(CREAM, 200, 410, 110, 20, 10)
    for x in range(185, 330, 35):
        c.oval(CREAM, x, 600, 10)
    c.box("#1f3d2f", 925, 390, 110, 300, 34)
    c.box("#1f3d2f", 961, 260, 38, 160, 8)
    c.box(RED, 958, 250, 44, 46, 5)
    c.box("#f0dfb8", 925, 500, 110, 105)
    c.oval("#b5c94a", 690, 535, 58)
    c.oval("#b5c94a", 700, 470, 34, 46)
    c.line(WOOD, 6, 702, 428, 712, 400)
    c.oval(RED, 570, 550, 62)
    c.line(WOOD, 6, 570, 498, 564, 470)
    c.leaf(GREEN, 566, 482, 56, 35)
    c.oval("#f28c28", 775, 560, 56)
    c.oval("#e3d8c0", 675, 738, 150, 18)
    c.half("#e0a93b", 665, 580, 200, 145)
    c.box("#c98f26", 595, 715, 140, 22, 8)
    c.oval("#f7dc4a", 520, 805, 60, 42)
    c.oval("#f7dc4a", 580, 805, 13)
    for row in range(4):
        for n in range(4 - row):
            c.oval(("#6b3f82", "#82519b")[(row + n) % 2], 900 - 33 * row, 755 + 32 * n + 16 * row, 19)
    c.leaf(GREEN, 912, 795, 75, 25)
    return c


def night_street() -> Canvas:
    c, rng = Canvas("#10163a", "#474a8c", 700), Random(3)
    for _ in range(70):
        c.oval(CREAM, rng.uniform(0, WIDTH), rng.uniform(0, 360), rng.uniform(1, 3))
    c.oval("#fff3c4", 960, 130, 64)
    for x, y, size in ((940, 110, 12), (984, 150, 9), (948, 160, 6)):
        c.oval("#ecdca4", x, y, size)
    for n, top in enumerate((300, 220, 340, 260, 370, 290)):
        x = 200 * n
        c.box(("#2c2f5e", "#3b3566", "#24345c")[n % 3], x, top, 200, 720 - top)
        c.box("#191b3d", x + 145, top - 70, 24, 70)
        c.shape("#191b3d", x - 6, top, x + 206, top, x + 100, top - 80)
        for y in range(top + 30, 550, 85):
            for dx in (24, 82, 140):
                c.box("#ffd66b" if rng.random() < 0.5 else "#1a1d42", x + dx, y, 36, 52, 4)
        c.box("#8c3b4a", x + 74, 625, 52, 100, 8)
    c.box("#5a5d87", 0, 720, WIDTH, 70)
    c.box("#22243f", 0, 790, WIDTH, 110)
    for x in range(30, WIDTH, 170):
        c.box("#9c9ec0", x, 845, 90, 8, 4)
    for x in (200, 1000):
        c.oval("#a69b8c", x, 760, 130, 22)
        c.line("#0e1026", 11, x, 760, x, 520)
        c.shape("#ffe9a3", x - 17, 520, x + 17, 520, x + 28, 465, x - 28, 465)
        c.shape("#0e1026", x - 36, 467, x + 36, 467, x, 436)
    for x in (530, 680):
        c.oval("#0e1026", x, 722, 48)
        c.oval("#8689b0", x, 722, 39)
    c.line("#ef6f6c", 8, 530, 722, 578, 655, 660, 655, 598, 724, 530, 722)
    c.line("#ef6f6c", 8, 598, 724, 572, 638)
    c.line("#ef6f6c", 8, 680, 722, 652, 626, 628, 620)
    c.line("#0e1026", 11, 556, 635, 588, 635)
    return c


def garden() -> Canvas:
    c, rng = Canvas("#9ed8f0", "#eaf7ea", 520), Random(4)
    c.oval("#ffd95a", 1030, 130, 70)
    _cloud(c, 690, 140, 42)
    for x in range(0, WIDTH + 1, 150):
        c.oval("#4d8b57", x, 500, 105)
    c.box("#8cc269", 0, 550, WIDTH, 350)
    c.box("#e6dcc6", 0, 480, WIDTH, 14)
    for x in range(8, WIDTH, 48):
        c.shape(CREAM, x, 570, x, 455, x + 15, 432, x + 30, 455, x + 30, 570)
    c.shape("#ecd5a5", 590, 570, 660, 570, 790, 900, 450, 900)
    c.shape(WOOD, 205, 690, 275, 690, 258, 350, 222, 350)
    for x, y, size in ((130, 320, 105), (350, 320, 110), (240, 220, 135), (240, 350, 90)):
        c.oval("#3f8552", x, y, size)
    for x, y in ((110, 330), (190, 240), (270, 160), (300, 280), (390, 330), (215, 370)):
        c.oval(RED, x, y, 15)
    for x in (830, 1056):
        c.box(INK, x, 560, 14, 150)
    for y in (565, 598, 645):
        c.box("#b9703f", 805, y, 290, 23, 6)
    for x in (*range(40, 430, 62), *range(830, 1190, 62)):
        y = rng.randrange(745, 820)
        c.line(DARK_GREEN, 6, x, y, x, 900)
        c.leaf(DARK_GREEN, x, y + 75, 46, rng.choice((40, 140)))
        _flower(c, x, y, 18, rng.choice((RED, CREAM, "#9b6fc7", "#f590b0")))
    for side in (-1, 1):
        c.oval("#f28c28", 620 + 22 * side, 300, 22, 26)
        c.oval(GOLD, 620 + 16 * side, 334, 15)
    c.line(INK, 7, 620, 290, 620, 340)
    return c


def winter_cabin() -> Canvas:
    c, rng = Canvas("#7d9cc9", "#f7d9d4", 600), Random(5)
    for x, y, colour in ((200, 210, "#6d7fa8"), (1000, 240, "#6d7fa8"), (600, 120, "#56668f")):
        c.shape(colour, x - 480, y + 540, x, y, x + 480, y + 540)
        c.shape(
            "white", x, y, x + 112, y + 126, x + 50, y + 104, x, y + 150, x - 48, y + 102, x - 112, y + 126
        )
    c.oval("#dde8f5", 950, 790, 700, 210)
    c.oval("#f7faff", 300, 860, 950, 240)
    for x, y, size in ((90, 700, 300), (230, 660, 210), (1000, 680, 240), (1120, 760, 340)):
        _pine(c, x, y, size)
    for n in range(3):
        c.oval("#e4e6f0", 660 + 22 * n, 415 - 42 * n, 17 + 6 * n)
    c.box("#5d4a4a", 635, 445, 40, 90)
    c.shape("#a5563a", 410, 740, 410, 590, 560, 470, 710, 590, 710, 740)
    for y in range(610, 740, 26):
        c.box("#87432c", 410, y, 300, 4)
    c.line("white", 30, 388, 602, 560, 464, 732, 602)
    c.box("#4a2c22", 455, 635, 62, 105, 5)
    c.box("#ffd66b", 580, 625, 80, 66, 4)
    c.line("#4a2c22", 5, 620, 627, 620, 689)
    c.line("#4a2c22", 5, 582, 658, 658, 658)
    c.line(WOOD, 5, 775, 715, 850, 750, 925, 712)
    for y, size in ((815, 56), (745, 41), (688, 29)):
        c.oval("#bccde3", 850, y, size + 3)
        c.oval("white", 850, y, size)
    c.box(RED, 820, 708, 60, 14, 7)
    c.box(INK, 828, 628, 44, 38, 3)
    c.box(INK, 814, 660, 72, 8, 4)
    c.shape("#f28c28", 850, 688, 850, 698, 884, 696)
    for x, y in ((839, 682), (860, 682), (850, 742), (850, 764)):
        c.oval(INK, x, y, 4)
    for _ in range(130):
        c.oval("white", rng.uniform(0, WIDTH), rng.uniform(0, 640), rng.uniform(2, 5))
    return c


def cat_at_window() -> Canvas:
    c, ginger, stripe = Canvas("#f3d9b8", "#ecc79d"), "#e8893a", "#c4661f"
    c.box(CREAM, 220, 80, 760, 620, 8)
    c.box("#a9dcef", 245, 105, 710, 575)
    c.oval("#ffd95a", 830, 210, 52)
    _cloud(c, 420, 200, 32)
    c.half("#9ccb7b", 450, 680, 205, -150)
    c.half("#7db76a", 745, 680, 210, -200)
    c.box(CREAM, 591, 100, 18, 590)
    c.box(CREAM, 240, 340, 720, 16)
    for side in (-1, 1):
        edge = [(470, 60), (290, 60), (330, 300), (420, 470), (385, 680), (470, 680)]
        c.shape("#3d7f86", *(value for x, y in edge for value in (600 + side * x, y)))
        c.line(GOLD, 14, 600 + side * 416, 470, 600 + side * 470, 470)
    c.line(WOOD, 14, 100, 60, 1100, 60)
    c.box(WOOD, 100, 690, 1000, 40, 8)
    c.line(ginger, 30, 590, 675, 645, 700, 668, 745, 660, 795, 628, 825)
    c.half(ginger, 510, 690, 120, -250)
    c.half(CREAM, 510, 690, 50, -165)
    c.oval(ginger, 510, 425, 92, 78)
    for side in (-1, 1):
        c.shape(ginger, 510 + side * 88, 405, 510 + side * 82, 305, 510 + side * 20, 355)
        c.oval("#cfe58a", 510 + side * 36, 415, 16)
        c.oval(INK, 510 + side * 36, 415, 5, 13)
        c.oval(CREAM, 510 + side * 42, 680, 32, 16)
        for n in range(3):
            c.line(CREAM, 3, 510 + side * 34, 452, 510 + side * 120, 432 + 18 * n)
            c.line(
                stripe, 10, 510 + side * (92 + 8 * n), 560 + 40 * n, 510 + side * (66 + 7 * n), 568 + 40 * n
            )
    c.shape(RED, 498, 440, 522, 440, 510, 455)
    for degrees in (40, 65, 90, 115, 140):
        c.leaf(DARK_GREEN, 840, 600, 160, degrees)
    c.shape("#c1583c", 785, 590, 895, 590, 878, 690, 802, 690)
    for x, y, colour in ((245, 664, RED), (258, 638, "#3f6fb5"), (250, 612, GOLD)):
        c.box(colour, x, y, 120, 26, 4)
        c.box(CREAM, x + 14, y + 8, 106, 10)
    return c
