// Each script hands the line up to the cursor to `gfxisa completion --line`, so it stays right as gfxisa changes.

// Bash breaks words at `=` and `:`, and replaces only the last piece, which is $2.
const BASH = `_gfxisa() {
  local line=\${COMP_LINE:0:COMP_POINT} candidate
  local word=\${line##*[[:space:]]}
  COMPREPLY=()
  while IFS=$'\\t' read -r candidate _; do
    COMPREPLY+=("\${candidate#"\${word%"$2"}"}")
  done < <(gfxisa completion --line "$line" 2>/dev/null)
}
complete -o default -F _gfxisa gfxisa
`;

const ZSH = `_gfxisa() {
  local -a candidates
  candidates=(\${(f)"$(gfxisa completion --line "\${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
  if (( $#candidates )); then
    candidates=("\${(@)\${(@)candidates%$'\\t'}/$'\\t'/:}")
    _describe gfxisa candidates
  else
    compset -P '-*='
    _files
  fi
}
compdef _gfxisa gfxisa
`;

const FISH = `function __gfxisa
    set -l line (commandline -cp | string join ' ')
    gfxisa completion --line "$line" 2>/dev/null | string match -e ''
    or __fish_complete_path (commandline -ct)
end
complete -c gfxisa -f -a '(__gfxisa)'
`;

export const SHELL_SCRIPTS: Readonly<Record<string, string>> = { bash: BASH, zsh: ZSH, fish: FISH };
