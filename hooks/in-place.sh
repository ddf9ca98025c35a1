#!/bin/sh
# Written by `commitbrief install-hooks`; `commitbrief uninstall-hooks` puts back what was here.
# Your own hook of this name belongs in ../hooks.before-commitbrief/, and runs from there.
# shellcheck disable=SC2034 # chain.sh, which is installed below this, reads the variables.
hook='@hook@'

case $0 in
  # A copy of this script in the place of your own hook must not call itself.
  */hooks.before-commitbrief/*) exit 0 ;;
  */hooks/*) git_dir=${0%/hooks/*} ;;
  *) git_dir=$(git rev-parse --git-common-dir) || exit 2 ;;
esac
kept=$git_dir/hooks.before-commitbrief
earlier=$kept/$hook

# `pre-commit install` renames this file and runs it. Starting pre-commit from here again would be a loop.
if [ -n "${PRE_COMMIT_RUNNING_LEGACY-}" ] && grep -qs pre-commit.com "$earlier"; then
  earlier=
fi

# A hook may look for its helpers beside itself, so link each of its old neighbours into its new folder.
if [ -x "$earlier" ]; then
  for neighbour in "$git_dir"/hooks/* "$git_dir"/hooks/.[!.]*; do
    name=${neighbour##*/}
    case $name in pre-commit | pre-push | pre-receive | *.sample) continue ;; esac
    if [ -e "$neighbour" ] && [ ! -e "$kept/$name" ]; then
      ln -s "../hooks/$name" "$kept/$name" 2>/dev/null
    fi
  done
fi
