#!/bin/sh
# Checks the commits BASE..HEAD of the repository in the current directory: `leaks`, then `guard`. See docs/ci.md.
# usage: check.sh BASE HEAD
#   SARIF_FILE    where the findings go (default: commitbrief.sarif)
#   POLICY_FILE   a policy other than .commitbrief/policy.yml
#   SUMMARY_FILE  a file to append the result to, as Markdown
# A model reviews only when COMMITBRIEF_PROVIDER names one. Exits 0 pass, 1 blocked, 2 could not run.
set -u

home=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
sarif=${SARIF_FILE:-commitbrief.sarif}
export COMMITBRIEF_PROVIDER="${COMMITBRIEF_PROVIDER:-none}"

cannot_run() {
  printf 'commitbrief: %s\n%s\n' "$1" "$2" >&2
  exit 2
}

commitbrief() {
  node "$home/dist/cli.cjs" "$@"
}

# Only this checkout ever runs, built with the versions in its lock file.
build() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 1000 + minor < 20017 ? 1 : 0)' ||
    cannot_run "Node 20.17 or newer is not on PATH." "Add a step that sets it up, such as actions/setup-node."
  [ -f "$home/dist/cli.cjs" ] ||
    (cd "$home" && npm ci --ignore-scripts --include=dev --no-audit --no-fund && node scripts/build.mjs) >&2 ||
    cannot_run "The build in $home failed." "It needs npm and access to a registry; the lines above have the cause."
}

too_shallow() {
  cannot_run "This clone is too shallow to hold every commit of the range." \
    "Fetch it whole: \`fetch-depth: 0\` for actions/checkout, \`GIT_DEPTH: 0\` on GitLab."
}

commit_id() {
  git rev-parse --quiet --verify "$1^{commit}" && return
  [ ! -f "$shallow" ] || too_shallow
  cannot_run "The $2 of the range is not a commit in this clone." "Check its spelling, or fetch it first."
}

# Runs a command once for each format. The last run, which writes the log, gives the exit code.
report() {
  commitbrief "$@" --quiet --sarif --output="$sarif" >/dev/null
  [ $? -le 1 ] || exit 2
  [ -z "${SUMMARY_FILE-}" ] || commitbrief "$@" --quiet --markdown >>"$SUMMARY_FILE"
  commitbrief "$@"
}

# A file that an earlier run or the change itself left here must not pass for this run's result.
rm -f -- "$sarif"
[ -n "${1-}" ] || cannot_run "There is no base to compare with." "Run this for a pull or merge request, or name a base."
shallow=$(git rev-parse --git-path shallow) || cannot_run "There is no repository here." "Check the code out first."
base=$(commit_id "$1" base) || exit 2
head=$(commit_id "${2:-HEAD}" head) || exit 2
if [ -f "$shallow" ]; then
  git rev-list "$base..$head" | grep -qxFf "$shallow" && too_shallow
fi
build

# As in the hooks, no ignore file or baseline narrows the search, and any secret blocks.
report leaks "$base..$head" --no-worktree --max-commits 0 --no-ignore --no-baseline || exit
# From here on, the file has to be the guard's.
rm -f -- "$sarif"

# Saved, so that a model is asked once for all formats.
review=$(mktemp) || exit 2
trap 'rm -f "$review"' EXIT
commitbrief review "$base...$head" --no-baseline --json >"$review"
reviewed=$?
[ $reviewed -le 1 ] || exit 2
report guard --from-json="$review" ${POLICY_FILE:+"--policy=$POLICY_FILE"} || exit
# A review that stopped at a secret has seen nothing, whatever the policy says.
exit $reviewed
