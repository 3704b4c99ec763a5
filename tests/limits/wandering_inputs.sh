#!/usr/bin/env bash
# Prints an inputs file for 65 minutes of a Game Boy game. Start is pressed twice every ten
# seconds, which gets past titles and leaves a game that it pauses running.
moves=(right right left up down "up right" "down left" "")
buttons=(a a b "")
state=1
for ((vbl = 300; vbl < 234000; vbl += 20)); do
    state=$(((state * 1103515245 + 12345) % 2147483648))
    case $((vbl % 600)) in
    300 | 340) echo "$vbl start" ;;
    320 | 360) echo "$vbl" ;;
    *) echo "$vbl ${moves[(state >> 16) % 8]} ${buttons[(state >> 20) % 4]}" ;;
    esac
done
