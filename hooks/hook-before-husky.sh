#!/bin/sh
# Written by `commitbrief install-hooks --manager husky`. Runs the hook NAME from where git looked before husky.
hooks_path='@hooksPath@'

earlier=${hooks_path:-${0%/commitbrief/bin/*}/hooks}/$1
shift
[ ! -x "$earlier" ] || exec "$earlier" "$@"
