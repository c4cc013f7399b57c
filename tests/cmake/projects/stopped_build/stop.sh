#!/usr/bin/env bash
# Sends STOP_SIGNAL to the build's process group, and to this step's, which under Ninja is another.
[[ -z ${STOP_SIGNAL-} ]] || kill -s "$STOP_SIGNAL" -- "-$BUILD_GROUP" 0
