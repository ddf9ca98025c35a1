name: commitbrief
description: Find secrets in the commits of a pull request or a push, hold its changes to your review policy, and post the review.
branding:
  icon: shield
  color: green

inputs:
  base:
    description: The commit before the range. Needed outside a pull request, a merge queue or a push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  head:
    description: The last commit of the range.
    default: ${{ github.event.pull_request.head.sha || github.sha }}
  provider:
    description: Who reviews the changes, such as anthropic. With none, only the offline checks run.
    default: none
  model:
    description: The provider's model.
  post:
    description: Whether a model's review is posted on the pull request. That needs `pull-requests` write permission.
    default: "true"
  github-token:
    description: The token that posts it.
    default: ${{ github.token }}
  policy:
    description: A policy file other than .commitbrief/policy.yml.
  sarif-file:
    description: Where to write the findings, from the working directory.
    default: commitbrief.sarif
  working-directory:
    description: Where the repository is checked out.
    default: .

outputs:
  sarif-file:
    description: The path of the SARIF file. Empty when the check could not run.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the shell as variables, so that none of them can become code.
      env:
        BASE: ${{ inputs.base }}
        HEAD: ${{ inputs.head }}
        COMMITBRIEF_PROVIDER: ${{ inputs.provider }}
        COMMITBRIEF_MODEL: ${{ inputs.model }}
        POST_REVIEW: ${{ inputs.post }}
        POST_TOKEN: ${{ inputs.github-token }}
        POLICY_FILE: ${{ inputs.policy }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        # gh reads the first for github.com, and the second for any other host.
        export GH_TOKEN=${GH_TOKEN:-$POST_TOKEN} GH_ENTERPRISE_TOKEN=${GH_ENTERPRISE_TOKEN:-$POST_TOKEN}
        # The log quotes the change, which must not be able to give the runner commands.
        token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
        echo "::stop-commands::$token"
        status=0
        SUMMARY_FILE=$GITHUB_STEP_SUMMARY sh "$GITHUB_ACTION_PATH/action/check.sh" "$BASE" "$HEAD" 2>&1 || status=$?
        echo "::$token::"
        if [ "$status" -le 1 ]; then
          node -p '"sarif-file=" + path.resolve(process.env.SARIF_FILE || "commitbrief.sarif")' >>"$GITHUB_OUTPUT"
        fi
        exit "$status"
