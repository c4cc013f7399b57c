#!/bin/sh
# use.sh NAME: holds its GPUs for a moment, fails if another test holds the same, and records them in ./used.
mask=${HIP_VISIBLE_DEVICES-none}
mkdir "$mask" && sleep 0.1 && rmdir "$mask" && echo "$1=$mask" >> used
