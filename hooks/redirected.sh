#!/bin/sh
# Written by `commitbrief install-hooks`; `commitbrief uninstall-hooks` removes it.
# git looks for this clone's hooks here. Each one hands over to the hook that git would have run otherwise.
# shellcheck disable=SC2034 # What is installed below this reads the variables.
hook='@hook@'

git_dir=${0%/commitbrief/hooks/*}
# Asked on every run, so that a later change of core.hooksPath takes effect.
hooks_path=$(git config --type=path --get core.hooksPath '!commitbrief/hooks$') || hooks_path=$git_dir/hooks
earlier=$hooks_path/$hook

# Some global hooks pass the call on to "this repository's hooks", which is here again.
call="$PWD $hook $*"
[ "${COMMITBRIEF_HANDED_OVER-}" != "$call" ] || earlier=
export COMMITBRIEF_HANDED_OVER="$call"
