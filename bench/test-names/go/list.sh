#!/bin/sh
# Go lists no subtests without running them, so this runs standard packages that use no network.
set -eu
packages="bufio bytes cmp container/... encoding/... errors flag fmt go/ast go/doc/... go/format go/parser go/scanner
  go/token hash/... html image image/color image/gif image/png io io/fs iter log log/slog maps math math/bits
  math/cmplx mime/quotedprintable path path/filepath reflect regexp/syntax slices sort strconv strings
  testing/fstest testing/iotest text/... unicode/... archive/tar database/sql"
# shellcheck disable=SC2086 # One argument for each package.
{
  go list -f '{{range .TestGoFiles}}{{$.ImportPath}} {{$.Dir}}/{{.}}
{{end}}{{range .XTestGoFiles}}{{$.ImportPath}} {{$.Dir}}/{{.}}
{{end}}' $packages >files.txt
  go test -short -vet=off -json $packages >events.jsonl || true
}
node "$(dirname "$0")/listing.mjs"
