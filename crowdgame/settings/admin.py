from crowdgame.settings.home import env

# For one upload in the admin, all files together. `crowdgame import` takes larger ones.
MAX_UPLOAD_BYTES = env.int("CROWDGAME_MAX_UPLOAD_MB", 1024) << 20

_LIGHTNESS = {
    50: 97,
    100: 94,
    200: 88,
    300: 81,
    400: 72,
    500: 60,
    600: 50,
    700: 44,
    800: 38,
    900: 32,
    950: 24,
}

UNFOLD = {
    "SITE_TITLE": "crowdgame",
    "SITE_HEADER": "crowdgame",
    "SITE_SUBHEADER": "Workbench",
    "SITE_SYMBOL": "search_insights",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/workbench/icon.svg"}],
    "SHOW_VIEW_ON_SITE": False,
    "STYLES": [f"/static/workbench/{name}.css" for name in ("layout", "controls", "review")],
    "COLORS": {
        "primary": {
            str(weight): f"oklch({light}% {min(0.11, (100 - light) / 200):.3f} 230)"
            for weight, light in _LIGHTNESS.items()
        }
    },
}
