#!/bin/sh
# Checks the commits BASE..HEAD of the repository in the current directory: `leaks`, then `guard`. See docs/ci.md.
# usage: check.sh BASE HEAD
#   SARIF_FILE        where the findings go (default: commitbrief.sarif)
#   CODEQUALITY_FILE  a file for GitLab's Code Quality report
#   POLICY_FILE       a policy other than .commitbrief/policy.yml
#   SUMMARY_FILE      a file to append the result to, as Markdown
#   POST_REVIEW       false keeps the review off the pull or merge request
# A model reviews only when COMMITBRIEF_PROVIDER names one. Exits 0 pass, 1 blocked, 2 could not run.
set -u

home=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
sarif=${SARIF_FILE:-commitbrief.sarif}
export COMMITBRIEF_PROVIDER="${COMMITBRIEF_PROVIDER:-none}"

notice() {
  printf 'commitbrief: %s\n' "$1" >&2
}

cannot_run() {
  notice "$1
$2"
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

# Prints a field of the event that started a GitHub workflow, such as `event pull_request number`.
event() {
  [ ! -f "${GITHUB_EVENT_PATH-}" ] ||
    node -p 'process.argv.slice(1).reduce((at, key) => at?.[key], JSON.parse(fs.readFileSync(0))) ?? ""' "$@" <"$GITHUB_EVENT_PATH"
}

# The range

commit_id() {
  git rev-parse --quiet --verify "$1^{commit}"
}

is_full_id() {
  printf '%s\n' "$1" | grep -qxE '[0-9a-f]{40}|[0-9a-f]{64}'
}

# A fetch that fails shows later, as a commit that is still missing.
fetch() {
  GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --no-recurse-submodules "$@" 2>/dev/null
}

# Whether a shallow clone lacks some of the commits that `git rev-list "$@"` should list.
is_cut() {
  [ -f "$shallow" ] || return 1
  commits=$(git rev-list --end-of-options "$@" -- 2>/dev/null) || return 0
  printf '%s\n' "$commits" | grep -qxFf "$shallow"
}

too_shallow() {
  cannot_run "This clone is too shallow to hold every commit of the range, and fetching the rest failed." \
    "Check it out whole: \`fetch-depth: 0\` for actions/checkout, \`GIT_DEPTH: 0\` on GitLab."
}

not_a_commit() {
  [ ! -f "$shallow" ] || too_shallow
  cannot_run "The $1 of the range is not a commit in this clone." "Check its spelling, or fetch it first."
}

# Where the head left the default branch. Prints nothing when it is that branch, since all its history is then in doubt.
fork_point() {
  branch=${GITHUB_REF_NAME:-${CI_COMMIT_BRANCH:-$(git symbolic-ref --quiet --short HEAD)}}
  named=${CI_DEFAULT_BRANCH:-$(event repository default_branch)}
  of_origin=$(git symbolic-ref --quiet --short refs/remotes/origin/HEAD)
  for trunk in ${named:-${of_origin#origin/} main master}; do
    [ "$trunk" != "$branch" ] || continue
    commit_id "origin/$trunk" >/dev/null || fetch origin "+refs/heads/$trunk:refs/remotes/origin/$trunk"
    tip=$(commit_id "origin/$trunk" || commit_id "$trunk") || continue
    # On a detached head, the default branch may be the very one that was pushed.
    if [ -n "$branch" ] || [ "$tip" != "$head" ]; then git merge-base "$tip" "$head"; fi
    return
  done
}

# Sets `head`, and `base` unless the range is all of the history.
find_range() {
  if is_cut "$1..$2"; then fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'; fi
  for id in "$1" "$2"; do
    if is_full_id "$id" && [ -n "$(echo "$id" | tr -d 0)" ] && ! commit_id "$id" >/dev/null; then fetch origin "$id"; fi
  done
  head=$(commit_id "$2") || not_a_commit head
  base=$(commit_id "$1") || is_full_id "$1" || not_a_commit base
  if [ -n "$base" ] && is_cut "$base..$head"; then too_shallow; fi

  # A new branch has a base of zeros. After a force push the base is gone, or is no longer part of the branch.
  trigger=${GITHUB_EVENT_NAME:-${CI_PIPELINE_SOURCE-}}
  if [ "$trigger" = push ] && [ -n "$base" ] && ! git merge-base --is-ancestor "$base" "$head"; then
    base=$(fork_point | grep . || echo "$base")
  fi
  if [ -z "$base" ] || ! git merge-base "$base" "$head" >/dev/null; then
    base=$(fork_point)
    if is_cut "${base:+$base..}$head"; then too_shallow; fi
    notice "The branch is new or was rewritten, so ${base:+the commits after }${base:-all its commits} are checked."
  fi
}

# The review

# Prints the arguments with which `remote` reviews this job's pull or merge request, if the review is to be posted.
remote_arguments() {
  [ "${POST_REVIEW:-true}" != false ] || return 0
  if [ -n "${CI_MERGE_REQUEST_IID-}" ]; then
    [ -n "${GITLAB_TOKEN-}" ] || { notice "Nothing is posted: GITLAB_TOKEN is not set, and a job token cannot post."; return; }
    echo "mr $CI_MERGE_REQUEST_IID ${POLICY_FILE:+--no-policy}"
  elif [ "$COMMITBRIEF_PROVIDER" != none ] && [ -n "$pull" ] && [ "${pull_head:-$head}" = "$head" ]; then
    [ -z "$from_fork" ] || { notice "Nothing is posted, since the pull request comes from a fork."; return; }
    policy=--policy
    [ -z "${POLICY_FILE-}" ] || policy=
    echo "pr $pull --repo=${GITHUB_SERVER_URL:+$GITHUB_SERVER_URL/}${GITHUB_REPOSITORY:-$pull_repository} $policy"
  fi
}

# A fork's pull request gets no secrets. A model that needs no key can still review it.
drop_provider_without_key() {
  case $COMMITBRIEF_PROVIDER in none | ollama | openai-compatible) return ;; esac
  if env | grep -q '^[A-Z_]*_API_KEY=.'; then return; fi
  notice "A pull request from a fork gets no key, so only the offline checks run."
  COMMITBRIEF_PROVIDER=none
  unset COMMITBRIEF_MODEL
}

# Runs a review, and keeps its report in $review and its exit code in $reviewed.
save_review() {
  commitbrief "$@" --json >"$review"
  reviewed=$?
}

# Runs a command once for each format. The last run, which writes the log, gives the exit code.
report() {
  commitbrief "$@" --quiet --sarif --output="$sarif" >/dev/null
  [ $? -le 1 ] || exit 2
  [ -z "${CODEQUALITY_FILE-}" ] || commitbrief "$@" --quiet --codequality --output="$CODEQUALITY_FILE" >/dev/null
  [ -z "${SUMMARY_FILE-}" ] || commitbrief "$@" --quiet --markdown >>"$SUMMARY_FILE"
  commitbrief "$@"
}

# What an earlier step or the change itself left here must not pass for the result.
forget_results() {
  rm -f -- "$sarif" ${CODEQUALITY_FILE:+"$CODEQUALITY_FILE"}
}

forget_results
[ -n "${1-}" ] || cannot_run "There is no base to compare with." "Run this for a pull or merge request or a push, or name a base."
shallow=$(git rev-parse --git-path shallow) || cannot_run "There is no repository here." "Check the code out first."
build
find_range "$1" "${2:-HEAD}"

pull=$(event pull_request number)
pull_head=$(event pull_request head sha)
pull_repository=$(event pull_request base repo full_name)
from_fork=
[ -z "$pull" ] || [ "$(event pull_request head repo full_name)" = "${pull_repository:-${GITHUB_REPOSITORY-}}" ] || from_fork=yes
[ -z "$from_fork" ] || drop_provider_without_key

review=$(mktemp) || exit 2
trap 'rm -f "$review"' EXIT
reviewed=2
remote=$(remote_arguments)
# This comes first so that a secret is posted too. It stops at one by itself.
# shellcheck disable=SC2086 # The arguments are words with no spaces.
if [ -n "$remote" ]; then
  save_review remote $remote --no-approve
  # A token that cannot post does not fail the job. The model's reply is stored, so it is not paid for again.
  if [ $reviewed -gt 1 ] && [ -s "$review" ]; then save_review remote $remote --no-post; fi
fi

# As in the hooks, no ignore file or baseline narrows the search, and any secret blocks.
report leaks "${base:+$base..}$head" --no-worktree --max-commits 0 --no-ignore --no-baseline || exit
forget_results

if [ ! -s "$review" ]; then
  if [ -n "$base" ]; then from=$(git merge-base "$base" "$head"); else from=$(git hash-object -t tree /dev/null); fi
  save_review review "$from" "$head" --no-baseline
fi
[ $reviewed -le 1 ] || exit 2
report guard --from-json="$review" ${POLICY_FILE:+"--policy=$POLICY_FILE"} || exit
# A review that stopped at a secret, or that breaches the base's policy, fails whatever the change's own policy says.
exit $reviewed
