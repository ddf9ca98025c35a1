#!/bin/sh
# >>> commitbrief: check the push for secrets, then run the rest of this file with the same input
if [ -z "${COMMITBRIEF_NESTED-}" ]; then
  refs=$(cat && echo .)
  launcher=$(git rev-parse --git-common-dir)/commitbrief/bin/commitbrief
  if [ -f "$launcher" ] || launcher=$(PATH=${0%/*}/../node_modules/.bin:$PATH && command -v commitbrief); then
    [ -s "$launcher" ] || { echo "$launcher is empty. Run: commitbrief install-hooks" >&2 && exit 2; }
    printf %s "${refs%.}" | "$launcher" hook pre-push "$@"
  else
    echo "commitbrief is not installed here, so this push was not checked for secrets." >&2
  fi
  printf %s "${refs%.}" | COMMITBRIEF_NESTED=1 sh -e "$0" "$@"
  exit
fi
unset COMMITBRIEF_NESTED
# <<< commitbrief
