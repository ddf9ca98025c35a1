from scripts.release_notes import render

assert "## Fixed\n\n- keep the cursor" in render("1.2.0", ["fix(editor): keep the cursor"])
assert "- Merge branch 'next'" in render("1.2.0", ["Merge branch 'next'"])
