"""Three-way merges of a record's lists, so that one save keeps what another has added."""

from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any

from msgspec import json


def merged_lists(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    everything = [*base, *mine, *theirs]
    if all(isinstance(each, dict) for each in everything):
        return _merged_entries(base, mine, theirs)
    if all(isinstance(each, str) for each in everything):  # flags, or keys
        kept = [each for each in mine if each in theirs or each not in base]
        return kept + [each for each in theirs if each not in base and each not in mine]
    return mine  # numbers, such as an object's values, make sense only together


def _merged_entries(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    """Each keeps its place. Where both sides have changed one, mine stands."""
    my_changes, my_additions = _edits(base, mine)
    their_changes, their_additions = _edits(base, theirs)
    changes, entries = their_changes | my_changes, []
    for place in range(len(base) + 1):
        entries += [each for each in their_additions[place] if each not in my_additions[place]]
        entries += my_additions[place]
        entries += changes.get(place, base[place : place + 1])
    return entries


def _edits(old: list[Any], new: list[Any]) -> tuple[dict[int, list[Any]], dict[int, list[Any]]]:
    """By place in `old`: what stands in for that entry, if anything, and what comes before it."""
    changes: dict[int, list[Any]] = {}
    additions: dict[int, list[Any]] = defaultdict(list)
    was, now = ([json.encode(each, order="sorted") for each in side] for side in (old, new))
    for tag, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if tag != "equal":
            fresh = new[new_start:new_end]
            changes |= {start + at: fresh[at : at + 1] for at in range(end - start)}
            additions[end] += fresh[end - start :]
    return changes, additions
