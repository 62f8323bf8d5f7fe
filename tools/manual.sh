#!/bin/bash
# manual.sh PROGRAM TEMPLATE: prints the manual page, with each operation's flags from its --help.
set -euo pipefail
program=$1

operations() {
    "$program" --help | awk '$1 == "batch" { exit } /^  / { print $1 }'
}

# The first two lines of the help are its usage. A flag's text starts after its placeholder.
describe() {
    echo ".SS $1"
    "$program" "$1" --help | sed -E -e '1,2d' -e '/^$/d' -e 's/\\/\\e/g' -e 's/-/\\-/g' \
        -e 's/^  (\\-\\-[^ ]+( [^ ]+)?) +(.*)/.TP\n.B \1\n\3/'
}

sed '/^@OPERATIONS@$/,$d' "$2"
for operation in $(operations); do
    describe "$operation"
done
sed '1,/^@OPERATIONS@$/d' "$2"
