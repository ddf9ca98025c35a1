# shellcheck shell=bash
# Written for bash 3.2, which macOS has, and needs no bash-completion package.

# _commitbrief_offer WORD [words WORD... | files | directories | revisions]
_commitbrief_offer() {
  local typed=$1 kind=${2-} start="" found
  case $kind in
  words)
    for found in "${@:3}"; do [[ $found != "$typed"* ]] || COMPREPLY+=("$found"); done
    ;;
  files | directories)
    [[ $kind == files ]] && kind=-f || kind=-d
    compopt -o filenames 2>/dev/null
    while IFS= read -r found; do COMPREPLY+=("$found"); done < <(compgen "$kind" -- "$typed")
    ;;
  revisions)
    [[ $typed != *..* ]] || start=${typed%..*}..
    # Not through `compgen -W`, which would run a branch that is named $(something).
    while IFS= read -r found; do
      [[ $start$found != "$typed"* ]] || COMPREPLY+=("$start$(printf %q "$found")")
    done < <(echo HEAD && git for-each-ref --format='%(refname:short)' 2>/dev/null)
    [[ ${#COMPREPLY[@]} -gt 0 ]] || _commitbrief_offer "$typed" files
    ;;
  esac
}

_commitbrief() {
  local command=commitbrief flag="" operands=0 word at
  local -a answer
  COMPREPLY=()
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=${COMP_WORDS[at]}
    # bash makes three words of --flag=value.
    if [[ $word == = ]]; then continue
    elif [[ -n $flag ]]; then flag=
    elif _commitbrief_lookup "$command" value "$word"; then flag=$word
    elif _commitbrief_lookup "$command $word" flags; then command+=" $word"
    elif [[ $word != -* ]]; then operands=$((operands + 1))
    fi
  done

  word=${COMP_WORDS[COMP_CWORD]}
  [[ $word != = ]] || word=
  if [[ -n $flag ]]; then _commitbrief_lookup "$command" value "$flag"
  elif [[ $word == -* ]]; then _commitbrief_lookup "$command" flags
  else _commitbrief_lookup "$command" operand "$operands"
  fi && _commitbrief_offer "$word" "${answer[@]}"
  return 0
}

complete -F _commitbrief commitbrief
