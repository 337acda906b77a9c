#!/bin/sh
# The host's side of an update: compiles each site's current robots.txt for the device, and two
# tables that it must refuse. A line that starts with `unchanged` needs no update to be sent.
set -eu
cd "$(dirname "$0")"
mkdir -p updates

compile() {
    robots compile "sites/$1" --layout small --agent "$2" --origin "$3" -o "updates/$4"
}
compile tides.txt sensorbot https://tides.example tides.rdfa
compile weather-new.txt sensorbot https://weather.example weather.rdfa
compile weather-new.txt otherbot https://weather.example other-agent.rdfa
compile weather-new.txt sensorbot https://tides.example other-origin.rdfa
