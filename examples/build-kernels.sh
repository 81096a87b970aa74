#!/usr/bin/env bash
# Builds the explorer's two example bundles with LLVM 22.
set -euo pipefail
cd "$(dirname "$0")"

bundle() {
  clang-22 -x hip --offload-device-only --offload-arch=gfx942,gfx1100 --offload-compress -nogpuinc -nogpulib \
    -O2 -DUNROLL="$2" -gline-tables-only -fdebug-compilation-dir=. -fno-ident -cuid=example kernels.hip -o "$1"
}

bundle kernels.hipfb 2
bundle kernels-unrolled.hipfb 4
