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
    "DEFAULT_THROTTLE_RATES": {"join": env.str("CROWDGAME_JOIN_RATE", "1200/minute")},
    "EXCEPTION_HANDLER": "crowdgame.api.codec.handle_exception",
    "NUM_PROXIES": PROXIES,
}

# Per player. A project with `min_seconds` 0 has invited answers at machine speed, and gets the second limit.
ANSWERS_PER_MINUTE = env.int("CROWDGAME_ANSWERS_PER_MINUTE", 600)
UNTIMED_ANSWERS_PER_MINUTE = 100 * ANSWERS_PER_MINUTE

METRICS_TOKEN = env.str("CROWDGAME_METRICS_TOKEN", "")
