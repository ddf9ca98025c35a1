from pathlib import Path

from sitegen import build

Path("blog/posts").mkdir(parents=True)
for slug in ("welcome", "release-1.2", "release-1.3"):
    Path(f"blog/posts/{slug}.txt").write_text(f"title: {slug}\ndate: 2024-01-01\n\n# News\n\n- one `item`\n")
assert build("blog", "out", "https://example.com") == 3
assert Path("out/welcome.html").exists()
assert Path("out/release-1.2.html").exists(), "a page with a dot in its name was lost"
