// The line of sh that starts commitbrief from a file which is committed, and so cannot hold a local path.

/**
 * Runs this clone's launcher, else a dev dependency, else a global install. With none it says so and fails.
 * It has no double quotes, because lefthook on Windows does not escape them: the empty IFS keeps a path with spaces whole.
 * It does not extend PATH, because sh would split a Windows path at its drive letter.
 */
export function portableCommand(args: string, printGitDir = "git rev-parse --git-common-dir"): string {
  const places = `$(${printGitDir})/commitbrief/bin/commitbrief node_modules/.bin/commitbrief $(command -v commitbrief)`;
  const search = `for commitbrief in ${places}; do [ -s $commitbrief ] && exec $commitbrief ${args}; done`;
  return `(IFS=; ${search}; echo Nothing was checked, because commitbrief is not installed here. Install it and try again. >&2; exit 1)`;
}
