def forecast(project: int, force: bool = False) -> bool:
    return False


def forecast_wanted(game: object) -> bool:
    return False
