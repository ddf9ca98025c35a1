# shellcheck shell=sh disable=SC2154 # The part that is installed above this sets hook, git_dir and earlier.
launcher=$git_dir/commitbrief/bin/commitbrief

cannot_run() {
  printf '%s\n' "commitbrief: the $hook check could not run, because $launcher is $1." \
    'Repair it with "commitbrief install-hooks". A person, never a coding agent, may remove it with "commitbrief uninstall-hooks".' \
    'If you installed it through npx, type npx and the same URL or path in place of "commitbrief".' >&2
  exit 2
}

# The launcher is sourced, which saves the start of a second shell. It ends the process, unless it is empty or cut.
# With `command`, a syntax error in it comes back here too.
check() {
  set -- hook "$hook" "$@"
  command . "$launcher"
  cannot_run damaged
}

[ -f "$launcher" ] || cannot_run missing
[ -x "$earlier" ] || check "$@"

# This script runs the check, so our lines in husky's file of the same name need not.
case $earlier in */_/"$hook") export COMMITBRIEF_NESTED=1 ;; esac

if [ "$hook" = pre-commit ]; then
  # The earlier hook goes first, because it may stage more.
  "$earlier" "$@" || exit
  check
fi

# The check goes first, because the earlier hook may upload. Both need the refs; the dot keeps the last newline.
refs=$(cat && echo .) || exit 2
printf %s "${refs%.}" | check "$@" || exit
printf %s "${refs%.}" | "$earlier" "$@"
exit
