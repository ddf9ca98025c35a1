# shellcheck shell=sh disable=SC2154 # The part that is installed above this sets hook, git_dir and earlier.
launcher=$git_dir/commitbrief/bin/commitbrief
if [ ! -f "$launcher" ]; then
  printf '%s\n' "commitbrief: the $hook check could not run, because $launcher is missing." \
    'Repair it with "commitbrief install-hooks", or remove it with "commitbrief uninstall-hooks".' \
    'If you installed it through npx, type npx and the same URL or path in place of "commitbrief".' >&2
  exit 2
fi

if [ -x "$earlier" ]; then
  if [ "$hook" = pre-commit ]; then
    # The earlier hook goes first, because it may stage more.
    "$earlier" "$@" || exit
  else
    # The check goes first, because the earlier hook may upload. Both need the refs; the dot keeps the last newline.
    refs=$(cat && echo .) || exit 2
    printf %s "${refs%.}" | sh "$launcher" hook "$hook" "$@" || exit
    printf %s "${refs%.}" | "$earlier" "$@"
    exit
  fi
fi

# Sourced, which saves every commit the start of a second shell.
set -- hook "$hook" "$@"
# shellcheck source=/dev/null
. "$launcher"
