import re

SUBJECT = re.compile(r"(?P<type>[a-z]+)(?:\([^)]*\))?!?: (?P<text>.+)")
HEADINGS = {"feat": "New", "fix": "Fixed", "perf": "Faster"}
OTHER = "Other changes"


def classify(subject):
    """The heading and wording for a subject. Merges and free-form subjects go under OTHER."""
    match = SUBJECT.fullmatch(subject)
    if match is None:
        return OTHER, subject
    return HEADINGS.get(match["type"], OTHER), match["text"]


def render(version, subjects):
    lines = [f"# {version}", ""]
    sections = {heading: [] for heading in [*HEADINGS.values(), OTHER]}
    for subject in subjects:
        heading, text = classify(subject)
        sections[heading].append(f"- {text}")
    for heading, items in sections.items():
        if items:
            lines += [f"## {heading}", "", *items, ""]
    return "\n".join(lines)
