# What the hooks and `commitbrief guard` let through. Commit this file, so that it holds for the whole team.
# In the hooks a secret blocks whatever this says.
version: 1

# The most findings allowed of each severity; ~ is no limit. Models rate most real bugs high, not critical.
thresholds:
  critical: 0
  high: 0
  medium: ~
  low: ~

# The most findings allowed in all.
total: ~

# Rule ids, or categories such as sec.*
rules:
  # These block at any count.
  deny: [sec.hardcoded-secret]
  # These are left out of the counts.
  allow: []

# Whether a push is blocked while it holds a change that no model has reviewed.
require_review: false
