#!/usr/bin/env bash
# Every link in the Markdown files leads to a file, and to a heading where it names one.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# check_links FOLDER: of each page under it, but for those of build trees and hidden folders.
check_links() (
  local pages
  cd "$1" || exit
  lines_of pages find . \( -path './build*' -o -path './.*' ! -path './.github*' \) -prune -o -name '*.md' -print
  python3 "$ROCMPROBE_SOURCE/tests/docs/check_links.py" "${pages[@]}"
)

test_every_link_in_the_source_leads_somewhere() {
  succeeds check_links "$ROCMPROBE_SOURCE"
}

test_every_link_in_the_installed_manual_leads_somewhere() {
  # A copy, so that no link can lead out of the install and into the source around it.
  cp -r "$ROCMPROBE_PREFIX/share/doc/rocmprobe" manual
  diff -r "$ROCMPROBE_SOURCE/docs" manual/docs
  succeeds check_links manual
}

test_the_readme_lists_every_page() {
  local page pages
  lines_of pages env -C "$ROCMPROBE_SOURCE" find docs CHANGELOG.md CONTRIBUTING.md -name '*.md'
  for page in "${pages[@]}"; do
    grep -qF "]($page)" "$ROCMPROBE_SOURCE/README.md" || fail "the README lacks $page"
  done
}

# A reader may arrive at any page, from a search.
test_a_page_that_uses_one_of_our_words_links_to_the_page_that_defines_it() {
  local page pages words='gate|finding|pool|bundle|kernel folder'
  expect_eq 5 "$(grep -oE "\*\*($words)\*\*" "$ROCMPROBE_SOURCE/docs/concepts.md" | wc -l)"
  lines_of pages grep -lwE "($words)s?" "$ROCMPROBE_SOURCE"/{README.md,docs/tutorial.md,docs/{howto,reference}/*.md}
  for page in "${pages[@]}"; do
    # shellcheck disable=SC2016
    sed '/^```/,/^```/d; /^#/d; s/`[^`]*`//g' "$page" | grep -m 1 -wE "($words)s?" > first || continue
    grep -qF concepts.md# first || fail "$page has no link to the concepts in: $(< first)"
  done
}

test_a_missing_file_or_heading_is_found() {
  mkdir -p docs/howto
  cat > README.md << 'END'
## Run `ctest -j`, twice
## Run `ctest -j`, twice
```sh
# comment
echo '[code](code.md)'
```
END
  cat > docs/howto/page.md << 'END'
# Here
[good](../../README.md#run-ctest--j-twice) [good](../../README.md#run-ctest--j-twice-1) [good](#here) [good](..)
[bad](README.md) [`bad`](../../README.md#comment) [bad](#there) [good](https://example.org/a.md) `[code](code.md)`

[bad]: gone.md
END
  exits 1 check_links .
  expect_eq "$(printf 'docs/howto/page.md: %s\n' README.md ../../README.md#comment '#there' gone.md)" "$out"
}

run_test "$@"
