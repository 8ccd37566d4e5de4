"""What may stand in braces in a builder's text."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from string import Formatter

FORMS = ("'s", "he", "him", "his", "self")  # of a person


def fields_in(text: str) -> Iterator[tuple[str, str]]:
    """Each name, with its form."""
    for _, name, form, conversion in Formatter().parse(text):
        if name is not None:
            yield name + (f"!{conversion}" if conversion else ""), form or ""


def check_template(text: str, names: Mapping[str, tuple[str, ...]], has_verbs: bool = True) -> None:
    """`names` has the forms that each may take. Raises a ValueError that the builder can read."""
    try:
        fields = list(fields_in(text))
    except ValueError:
        raise ValueError("A brace has no partner. To show one, write it twice.") from None
    for name, form in fields:
        if name not in names and not (has_verbs and _is_verb(name, names)):
            close = get_close_matches(name.lower(), names, 1)
            cure = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(names)}."
            raise ValueError(f"{{{name}}} stands for nothing. {cure}")
        if form and form not in names.get(name, ()):
            forms = ", ".join(dict.fromkeys(each for it in names.values() for each in it))
            raise ValueError(
                f'{{{name}}} has no form "{form[:20]}". A person has the forms {forms}.'
            )


def _is_verb(word: str, names: Mapping[str, object]) -> bool:
    """One that is nearly a name is a slip."""
    return bool(re.fullmatch("[a-z]{2,20}", word)) and not get_close_matches(word, names, 1, 0.85)
