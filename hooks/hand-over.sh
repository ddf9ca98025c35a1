# shellcheck shell=sh disable=SC2154 # redirected.sh, which is installed above this, sets the variable.
[ ! -x "$earlier" ] || exec "$earlier" "$@"
