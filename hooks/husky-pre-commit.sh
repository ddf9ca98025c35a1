#!/bin/sh
# >>> commitbrief: run the rest of this file, then check the commit for secrets
if [ -z "${COMMITBRIEF_NESTED-}" ]; then
  COMMITBRIEF_NESTED=1 sh -e "$0" "$@"
  launcher=$(git rev-parse --git-common-dir)/commitbrief/bin/commitbrief
  [ -f "$launcher" ] || launcher=$(PATH=${0%/*}/../node_modules/.bin:$PATH && command -v commitbrief) || {
    echo "commitbrief is not installed here, so this commit was not checked for secrets." >&2
    exit 0
  }
  [ -s "$launcher" ] || { echo "$launcher is empty. Run: commitbrief install-hooks" >&2 && exit 2; }
  exec "$launcher" hook pre-commit
fi
unset COMMITBRIEF_NESTED
# <<< commitbrief
