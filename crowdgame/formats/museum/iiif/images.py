"""The picture that a canvas shows, and the address at which a browser gets it."""

import re

from crowdgame.formats import limits
from crowdgame.formats.album import is_web_address
from crowdgame.formats.museum.iiif.parts import Part, id_of, inside, type_of

# The end of an Image API request.
_REQUEST = re.compile(
    r"/(?P<region>full|square|(?:pct:)?[\d.]+(?:,[\d.]+){3})/(?P<size>[^/]+)"
    r"/(?P<rotation>!?[\d.]+)/(?P<quality>\w+)\.\w+\Z"
)
_NOT_IN_BROWSERS = re.compile(r"(?:\.|image/)(?:tiff?|jp2)\Z", re.IGNORECASE)


def painted(canvas: Part) -> Part | None:
    """The first image on a canvas; of a choice, the default. It takes on the selector of the resource around it."""
    bodies = inside(inside(inside(canvas, "items"), "items"), "body")
    bodies += inside(inside(canvas, "images"), "resource")
    while bodies:
        body = bodies.pop(0)
        if inner := inside(body, "default", "item", "items", "source", "full"):
            bodies[:0] = [{"selector": body.get("selector")} | each for each in inner]
        elif type_of(body) in ("Image", "") and is_web_address(id_of(body)):
            return body
    return None


def address(image: Part) -> str:
    """Its own, unless its server is needed to crop it, turn it, scale it down or send it as JPEG."""
    own, service = id_of(image), next(filter(_can_scale, inside(image, "service")), None)
    if service is None:
        return own
    whole = {"region": "full", "size": "max" if _is_third(service) else "full", "rotation": "0"}
    if request := _REQUEST.search(own):
        base, given = own[: request.start()], request.groupdict()
    else:
        base, given = id_of(service).rstrip("/"), whole | {"quality": "default"}
    selector = next((each for each in inside(image, "selector") if type_of(each) == "ImageApiSelector"), {})
    asked = given | {name: str(selector[name]) for name in ("region", "rotation") if selector.get(name)}
    if asked["region"] != given["region"]:  # The image's size may be more than the region has.
        asked["size"] = whole["size"]
    elif asked["region"] == "full" and asked["size"] in ("full", "max"):
        asked["size"] = _smaller(image, service) or asked["size"]
    showable = not any(_NOT_IN_BROWSERS.search(each) for each in (own, str(image.get("format"))))
    made = base + "/{region}/{size}/{rotation}/{quality}.jpg".format_map(asked)
    return own if (asked == given and showable) or not is_web_address(made) else made


def _can_scale(service: Part) -> bool:
    """From level 1, a server must crop and scale."""
    return bool(re.search("level[12]", str(service.get("profile"))))


def _is_third(service: Part) -> bool:
    """Version 3 of the Image API names its levels without an address, and refuses the size `full`."""
    return service.get("profile") in ("level1", "level2") and type_of(service) != "ImageService2"


def _smaller(image: Part, service: Part) -> str:
    sides = (re.match(r"\d{1,9}", str(image.get(side))) for side in ("width", "height"))
    width, height = (int(side[0]) if side else 0 for side in sides)
    # A server with a limit of its own refuses a larger size, but keeps "max" within it.
    if max(width, height) <= limits.STORED_PICTURE_SIDE or re.search(
        "'max(Width|Height|Area)'", str(service)
    ):
        return ""
    return f"{limits.STORED_PICTURE_SIDE}," if width >= height else f",{limits.STORED_PICTURE_SIDE}"
