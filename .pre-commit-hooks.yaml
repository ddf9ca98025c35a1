# For https://pre-commit.com. See docs/hooks.md.
- id: commitbrief-pre-commit
  name: commitbrief
  description: Stops a commit that adds a secret, or that breaks the review policy.
  entry: commitbrief hook pre-commit --
  language: node
  stages: [pre-commit]
  always_run: true
  require_serial: true
  minimum_pre_commit_version: 3.2.0
- id: commitbrief-pre-push
  name: commitbrief
  description: Stops a push whose commits hold a secret, or that breaks the review policy.
  entry: commitbrief hook pre-push
  language: node
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0
