# shellcheck shell=bash
# Bash completion for radial. It asks the program, so it knows the nodes of every installed plugin.

_radial_takes_value() {
  [[ $1 == -* && $1 != -q && $1 != --@(compare|dot|dry-run|quiet) ]]
}

# _radial_values PROGRAM NODE KEY: the words that a parameter takes, if it takes words.
_radial_values() {
  "$1" inspect "$2" 2>/dev/null | grep -A2 -F -- "  $3=" |
    sed -nE 's/^ +\((one|any) of ([^;)]*).*/\2/p; s/^ +\(true or false.*/true false/p' | tr -d ,
}

# Completes what it knows, and otherwise leaves COMPREPLY empty, which gives file names.
_radial() {
  local program=$1 typed=$2 line=${COMP_LINE:0:COMP_POINT} words choices=''
  read -ra words <<<"$line"
  if [[ $line == *' ' ]]; then words+=(''); fi
  local command=${words[1]} word=${words[-1]} before=${words[-2]} node='' each
  local last=''
  for each in "${words[@]:2:${#words[@]}-3}"; do
    if [[ $each == '!' ]]; then
      node=''
    elif [[ $each != -* && $each != *[=./]* ]] && ! _radial_takes_value "$last"; then
      node=$each
    fi
    last=$each
  done

  if ((${#words[@]} == 2)); then
    choices=$("$program" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p')' --help --version'
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | sed -nE 's/^  (-.,)?(--[a-z-]+).*/\2/p')
  elif _radial_takes_value "$before"; then
    choices=$("$program" "$command" --help 2>/dev/null | grep -F -- "$before " |
      sed -nE 's/.*\{(.*)\}.*/\1/p' | tr , ' ')
  elif [[ -n $node && $word == *=* ]]; then
    choices=$(_radial_values "$program" "$node" "${word%%=*}")
  elif [[ -n $node ]]; then
    choices=$("$program" inspect "$node" 2>/dev/null | sed -nE 's/^  ([a-z0-9_-]+=).*/\1/p')
  elif [[ $command == @(launch|train|teach|inspect) ]]; then
    choices=$("$program" inspect 2>/dev/null | sed -nE 's/^([a-z][a-z0-9_-]*)  .*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "${typed#=}")
  if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null || true; fi
}

complete -o default -F _radial radial
