def render(version, subjects):
    lines = [f"# {version}", ""]
    lines += [f"- {subject}" for subject in subjects]
    return "\n".join(lines)
