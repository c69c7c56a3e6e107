#!/usr/bin/env bash
# Regenerates the list by which Wavepass tells a pass that it lacks from a typo. Needs opt-22 and llc-22.
set -euo pipefail
cd "$(dirname "$0")/.."

triple=-mtriple=amdgcn-amd-amdhsa
{
    # The passes that every target has, and the names of whole pipelines.
    opt-22 --print-passes | awk '/^[A-Z]/ { wanted = /passes/ && !/Machine/; next } wanted { print $1 }'
    printf '%s\n' default lto lto-pre-link thinlto thinlto-pre-link
    # No option lists AMDGPU's own, so take them from its pipelines and from the legacy flags.
    opt-22 "$triple" -passes='default<O3>' -print-pipeline-passes </dev/null -disable-output | tr ',()' '\n'
    llc-22 "$triple" -O3 -enable-new-pm -print-pipeline-passes </dev/null -o /dev/null | tr ',()' '\n'
    opt-22 --help-hidden | sed -nE 's/^ {6}--((amdgpu|r600|si|gcn)-[a-z0-9-]+) .*/\1/p'
} | sed 's/<.*//' | grep -E '^[a-z][a-z0-9-]*$' | LC_ALL=C sort -u >core/src/pipeline/llvm_pass_names.txt
