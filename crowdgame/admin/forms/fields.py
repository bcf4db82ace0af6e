from typing import Any

from django import forms

MAX_IDS = 500


class Ids(forms.Field):
    """The ids of the ticked rows. The view looks them up among the rows that its user may change."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if len(value or ()) > MAX_IDS:
            raise forms.ValidationError(f"Choose at most {MAX_IDS} at once.")
        return [forms.IntegerField(min_value=1, max_value=2**62).clean(each) for each in value or ()]
