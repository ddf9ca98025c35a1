#!/bin/sh
# >>> commitbrief: husky took the place of a hook in the clone that set it up; keep running it there
earlier=$(git rev-parse --git-common-dir)/commitbrief/bin/hook-before-husky
[ ! -f "$earlier" ] || sh "$earlier" "${0##*/}" "$@"
# <<< commitbrief
