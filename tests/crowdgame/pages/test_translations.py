import gettext
import re

import pytest
from django.conf import settings

from scripts import translations
from tests.crowdgame.pages.visitors import Visitor

CATALOGUES = [
    (code, domain) for code, _ in settings.LANGUAGES if code != "en" for domain in translations.DOMAINS
]
STALE = "Run `python -m scripts.translations`, translate what is new, and run it again."


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return sorted(re.findall(r"%\(\w+\)[sd]|</?\w+|[][{}]", text))


@pytest.mark.parametrize(("language", "domain"), CATALOGUES)
def test_every_string_in_the_source_is_translated_and_compiled(language, domain):
    messages = [message for message in translations.read(language, domain) if message.id]
    wanted = {forms(message.id)[0] for message in translations.template(domain) if message.id}
    assert len(wanted) > 100
    assert {forms(message.id)[0] for message in messages} == wanted, STALE
    compiled = gettext.translation(domain, translations.LOCALES, [language])
    for message in messages:
        source, translated = forms(message.id), forms(message.string)
        assert all(translated), source
        assert [*map(places, translated)] == [*map(places, source)], source
        if message.pluralizable:
            assert [compiled.ngettext(*source, n) for n in (1, 2)] == translated, STALE
        else:
            assert [compiled.gettext(message.id)] == translated, STALE


@pytest.mark.django_db
def test_choosing_italian_changes_pages_and_scripts_and_says_that_a_machine_translated():
    visitor = Visitor()
    visitor.post("/language/", {"language": "it"})
    assert "Casi aperti" in visitor.text("/")
    assert "traduzione automatica" in visitor.text("/")
    assert "Secondo parere" in visitor.text("/strings.js")
