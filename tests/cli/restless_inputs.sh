#!/usr/bin/env bash
# Prints an inputs file for 5,000 VBLs in which the stick changes three to ten times a second.
moves=("" up down left right "up left" "up right" "down left" "down right")
state=1
for ((vbl = 100; vbl < 5000; vbl += 5 + (state >> 8) % 12)); do
    state=$(((state * 1103515245 + 12345) % 2147483648))
    fire=fire
    (((state >> 4) % 5)) || fire=
    echo "$vbl ${moves[(state >> 16) % 9]} $fire"
done
