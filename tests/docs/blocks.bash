# shellcheck shell=bash

# extract_blocks LANGUAGES PAGE...: writes each fenced block in one of those languages (a regular expression) to a file
# in ./blocks.
extract_blocks() {
  mkdir blocks
  awk -v wanted="^\`\`\`($1)\$" '
    /^```/ { file = file == "" && $0 ~ wanted ? sprintf("blocks/%03d", ++count) : ""; next }
    file != "" { print > file }' "${@:2}"
  compgen -G 'blocks/*' > /dev/null || fail "there is no block in $1"
}
