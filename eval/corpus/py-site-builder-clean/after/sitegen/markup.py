import html
import re

CODE = re.compile(r"`([^`]+)`")
HEADING = re.compile(r"(#{1,3}) (.+)")


def render_inline(text):
    return CODE.sub(r"<code>\1</code>", html.escape(text))


def render_block(block):
    lines = block.splitlines()
    if heading := HEADING.fullmatch(block):
        level = len(heading[1]) + 1
        return f"<h{level}>{render_inline(heading[2])}</h{level}>"
    if all(line.startswith("- ") for line in lines):
        items = "".join(f"<li>{render_inline(line[2:])}</li>" for line in lines)
        return f"<ul>{items}</ul>"
    if all(line.startswith("> ") for line in lines):
        quoted = " ".join(line[2:] for line in lines)
        return f"<blockquote>{render_inline(quoted)}</blockquote>"
    return f"<p>{render_inline(' '.join(lines))}</p>"


def render_body(text):
    blocks = (block.strip() for block in text.split("\n\n"))
    return "\n".join(render_block(block) for block in blocks if block)
