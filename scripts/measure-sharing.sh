#!/usr/bin/env bash
# Measures the links of the .ll files that it is given, and runs their exported tests under LLVM 22's lit.
# FLAGS goes to `wavepass link`. See docs/sharing.md.
set -euo pipefail
wavepass=${WAVEPASS:-target/release/wavepass}
tools=$(dirname "$(readlink -f "$(command -v opt-22)")")
read -ra flags <<<"${FLAGS:-}"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for cut in "" --drop-comments; do
  for file; do
    "$wavepass" link "${flags[@]}" $cut "$file" 2>/dev/null || true
  done | awk '{ print length }' | sort -n | awk -v cut="${cut:-whole}" '
    { lengths[NR] = $1; short += $1 <= 2000 }
    END { printf "%s: median %d characters; %d of %d links fit in 2,000\n", cut, lengths[int((NR + 1) / 2)], short, NR }'
done

number=0 refused=0
for file; do
  test=$work/$((number += 1))-${file##*/}
  "$wavepass" link "${flags[@]}" --as lit "$file" >"$test" 2>/dev/null || { rm "$test"; refused=$((refused + 1)); }
done
echo "No lit test for $refused of $number files"
cat >"$work/lit.cfg.py" <<END
import lit.formats
config.name = "exported"
config.suffixes = [".ll"]
config.test_format = lit.formats.ShTest()
config.environment["PATH"] = "$tools"
END
"$tools/lit" --succinct --no-progress-bar "$work"
