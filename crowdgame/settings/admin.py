UNFOLD = {"SITE_TITLE": "crowdgame", "SITE_HEADER": "crowdgame"}
