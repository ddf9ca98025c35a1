#!/bin/sh
# Written by `commitbrief install-hooks`. It stands in for the `commitbrief` command, needs nothing on PATH,
# and is the only file that says where Node and commitbrief are on this computer.
node='@node@'
installation='@installation@'
owned='@owned@'
copy='@copy@'

cannot_start() {
  printf '%s\n' "commitbrief: the check could not run, because $1." \
    'Repair it with "commitbrief install-hooks". A person, never a coding agent, may remove it with "commitbrief uninstall-hooks".' \
    'If you installed it through npx, type npx and the same URL or path in place of "commitbrief".' >&2
  exit 2
}

# For when the Node that installed the hooks is gone. Desktop git clients have none on PATH.
find_node() {
  for node in "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node \
    "${HOME-}"/.volta/bin/node "${NVM_DIR:-${HOME-}/.nvm}"/versions/node/*/bin/node \
    "${HOME-}"/.asdf/installs/nodejs/*/bin/node "${HOME-}"/.local/share/mise/installs/node/*/bin/node \
    "${HOME-}"/.local/share/fnm/node-versions/*/installation/bin/node \
    "${HOME-}/Library/Application Support"/fnm/node-versions/*/installation/bin/node \
    "/c/Program Files/nodejs/node.exe"; do
    "$node" -e 'process.getBuiltinModule("node:fs")' </dev/null >/dev/null 2>&1 && return
  done
  return 1
}

# A hook that sources this file has set $launcher.
case $0 in */commitbrief/bin/commitbrief) launcher=$0 ;; esac
COMMITBRIEF_STATE_DIR=${launcher%/bin/commitbrief}
export COMMITBRIEF_STATE_DIR

# Following the installation means following its upgrades. The copy in the git directory outlives it.
gate=$installation/gate.cjs
# A folder that was yours and no longer is, as can happen under /tmp, is not followed.
# shellcheck disable=SC3067 # dash, bash and busybox all have -O.
if [ -z "$installation" ] || [ ! -s "$gate" ] || { [ -n "$owned" ] && [ ! -O "$gate" ]; }; then
  gate=$COMMITBRIEF_STATE_DIR/program/$copy/gate.cjs
  [ -s "$gate" ] || cannot_start "$gate is missing or empty"
fi

{ [ -x "$node" ] && [ -s "$node" ]; } || find_node || cannot_start "there is no Node 20.17 or later to be found"

# Any other command goes to the whole program: `doctor` asks for --version.
[ "${1-}" = hook ] || exec "$node" "${gate%/*}/cli.cjs" "$@"
shift

# Each slows Node's start, and is of no use to a check that stays offline. A push may be reviewed.
[ "${1-}" = pre-push ] || unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
[ "$*" = pre-commit ] || exec "$node" "$gate" "$@"

# git reads the staged changes while Node starts. The gate asks git itself for whatever this fails to give.
feed() {
  export GIT_NO_REPLACE_OBJECTS=1 GIT_NO_LAZY_FETCH=1 GIT_ALLOW_PROTOCOL=none
  changes=$(git -c core.quotePath=false diff-index --cached --ita-invisible-in-index --raw -M -l1000 HEAD --) || return
  printf '%s\n.\n' "$changes"
  # sh reads a byte at a time, so the gate is quicker at asking for the blobs of a long list.
  [ "${#changes}" -lt 30000 ] || return
  while IFS=' ' read -r _ _ old new _; do
    case $new in *[!0]*) [ "$old" = "$new" ] || printf '%s\n' "$new" "$old" ;; esac
  done <<END | git cat-file --batch
$changes
END
}
feed 2>/dev/null | "$node" "$gate" pre-commit --feed
exit
