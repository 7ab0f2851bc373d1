#!/bin/sh
# Gradescope runs this once, to build the autograder's image. Install the languages that the class may use.
set -eu
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3 default-jdk-headless g++
chmod +x /autograder/source/tictactoe
