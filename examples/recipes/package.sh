#!/usr/bin/env bash
# package.sh IMAGE PACKAGE: gates for an unpacked image, with no GPU and no network, and audits a package's files.
set -euo pipefail

image=$1 package=$2
export ROCMPROBE_DEVICES_FROM=none ROCMPROBE_NO_RUNTIME=1
archs=$(rocmprobe targets --sysroot "$image" gfx90a,gfx942 --optional gfx950,gfx120X-all) || exit
rocmprobe audit "$package" --expect "$archs"
