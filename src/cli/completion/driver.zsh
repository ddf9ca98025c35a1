_commitbrief_revisions() {
  local -a revisions=(HEAD ${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"}) expl
  compset -P '*..'
  _wanted revisions expl revision compadd -a revisions || _files
}

# _commitbrief_branch FUNCTION FLAG...: for a command with subcommands, which the caller lists in `subcommands`.
_commitbrief_branch() {
  local parent=$1 curcontext=$curcontext state state_descr line
  local -A opt_args
  shift
  _arguments -C "$@" '1: :->name' '*:: :->rest' && return
  case $state in
  name) _describe command subcommands ;;
  rest) (( $+functions[${parent}__$words[1]] )) && ${parent}__$words[1] ;;
  *) return 1 ;;
  esac
}

# Loaded from $fpath, this file is the function's first call. Sourced, it has to register the function.
if [[ $funcstack[1] == _commitbrief ]]; then _commitbrief "$@"; else compdef _commitbrief commitbrief; fi
