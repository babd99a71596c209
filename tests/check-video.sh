#!/bin/sh
# Runs the recipe for a video from docs/sound.md, cut to one second, and checks what comes out.
#
# usage: check-video.sh PROGRAM
set -eu

PATH=$(dirname "$(realpath "$1")"):$PATH
recipe=$(sed -n '/^fire="kmsfire/,/fire\.mp4$/p' docs/sound.md |
    sed 's|--frames [0-9]*|--frames 60 --config /dev/null|')
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

sh -ec "$recipe" >log 2>&1 </dev/null || { cat log; exit 1; }
ffprobe -v error -of csv=p=0 -show_entries stream=codec_name,width,height,channels,duration \
    fire.mp4 >streams
printf 'h264,1920,1080,1.000000\naac,2,1.000000\n' | diff - streams
echo "The recipe gives a 1080p video with sound of the same length"
