"""What a chapter's `tests/book/<module>/questions.py` is written with."""


def how_often(cases):
    """Name the choice that fits the truth values of a claim in many cases."""
    found = {bool(case) for case in cases}
    assert found, "there were no cases"
    return "Sometimes" if len(found) == 2 else "Always" if True in found else "Never"
