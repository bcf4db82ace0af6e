"""The optional player profile: Table 1 of Nottamkandath et al. (2014), and the player's language.

The paper names the properties, and its Table 4 implies their types. It does not print the choices, so these
are ours. Imported profiles may hold other values, such as numeric codes.
"""

from dataclasses import dataclass
from enum import StrEnum


class Scale(StrEnum):
    """A variable's type, which decides the statistical test."""

    DICHOTOMOUS = "dichotomous"
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"


@dataclass(frozen=True)
class Question:
    key: str
    label: str  # The paper's name for it.
    text: str  # What the player is asked.
    scale: Scale
    choices: tuple[str, ...] = ()  # Lowest first. With none, a number (interval) or free text (nominal).


_NO_YES = ("No", "Yes")

QUESTIONS = (
    Question(
        "community",
        "Community",
        "Which group describes you best?",
        Scale.NOMINAL,
        ("Visitor", "Student", "Teacher", "Researcher", "Artist", "Museum or library worker", "Other"),
    ),
    Question(
        "experience",
        "Experience",
        "How much do you know about art?",
        Scale.ORDINAL,
        ("Novice", "Intermediate", "Advanced", "Expert"),
    ),
    Question(
        "education",
        "Education",
        "What is your highest level of education?",
        Scale.ORDINAL,
        ("Primary school", "Secondary school", "Vocational", "Bachelor", "Master", "Doctorate"),
    ),
    Question("age", "Age", "How old are you, in years?", Scale.INTERVAL),
    Question("gender", "Gender", "What is your gender?", Scale.DICHOTOMOUS, ("Female", "Male", "Another")),
    Question(
        "income",
        "Household income",
        "How does your household's income compare with the average where you live?",
        Scale.ORDINAL,
        ("Well below", "Below", "About average", "Above", "Well above"),
    ),
    Question("works_in_museum", "Works in a museum", "Do you work in a museum?", Scale.DICHOTOMOUS, _NO_YES),
    Question(
        "involvement",
        "Involvement level",
        "How involved are you with museums?",
        Scale.ORDINAL,
        ("Not at all", "A little", "Somewhat", "Very"),
    ),
    Question(
        "tagging_experience",
        "Tagging experience",
        "Have you tagged pictures online before?",
        Scale.DICHOTOMOUS,
        _NO_YES,
    ),
    Question(
        "internet_connection",
        "Internet connection",
        "How fast is your internet connection?",
        Scale.ORDINAL,
        ("Slow", "Moderate", "Fast"),
    ),
    Question(
        "internet_usage",
        "Internet usage",
        "How often do you use the internet?",
        Scale.ORDINAL,
        ("Less than weekly", "Weekly", "Daily", "Many times a day"),
    ),
    Question("language", "Language", "What is your first language?", Scale.NOMINAL),
)
