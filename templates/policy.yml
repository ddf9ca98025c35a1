# What the hooks and `commitbrief guard` let through. Commit this file, so that it holds for the whole team.
# As written, it is the default policy. In the hooks a secret blocks whatever this says.
version: 1

# The most findings allowed of each severity; ~ is no limit.
thresholds:
  critical: 0
  high: ~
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
