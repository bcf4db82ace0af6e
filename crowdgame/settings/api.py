from crowdgame.settings.home import PROXIES, env

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "crowdgame.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["crowdgame.api.codec.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["crowdgame.api.codec.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_PAGINATION_CLASS": "crowdgame.api.listing.Pages",
    "DEFAULT_FILTER_BACKENDS": ["crowdgame.api.listing.Filters"],
    "DEFAULT_METADATA_CLASS": None,  # The schema says it all.
    "URL_FORMAT_OVERRIDE": None,
    "DEFAULT_THROTTLE_RATES": {"join": env.str("CROWDGAME_JOIN_RATE", "1200/minute")},
    "EXCEPTION_HANDLER": "crowdgame.api.codec.handle_exception",
    "NUM_PROXIES": PROXIES,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "crowdgame API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Send `Authorization: Token ...`. Players get a token from `join`, and it opens only the `play` requests."
        " The others take an account's token, from the admin or from `crowdgame drf_create_token USER`."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "AUTHENTICATION_WHITELIST": ["crowdgame.api.authentication.TokenAuthentication"],
    "COMPONENT_SPLIT_REQUEST": True,
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "integer", "minimum": 0, "maximum": 10**18 - 1}},
    "POSTPROCESSING_HOOKS": ["crowdgame.api.documentation.add_refusals"],
    "SORT_OPERATIONS": False,
}

# Per player. A project with `min_seconds` 0 has invited answers at machine speed, and gets the second limit.
ANSWERS_PER_MINUTE = env.int("CROWDGAME_ANSWERS_PER_MINUTE", 600)
UNTIMED_ANSWERS_PER_MINUTE = 100 * ANSWERS_PER_MINUTE

METRICS_TOKEN = env.str("CROWDGAME_METRICS_TOKEN", "")
