#!/bin/bash
# debian_source.sh PACKAGE FOLDER: unpacks a source package, with Debian's patches, as FOLDER.
# It asks the mirrors that apt uses already, needs no root, and changes nothing in apt's own state.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=$(realpath -m "$2")
mkdir -p "$work/lists/partial" "$work/cache" "$(dirname "$folder")"
cd "$work"

# shellcheck disable=SC2016 # apt's own variables
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Origin: Debian' 'Identifier: Packages' 'Component: main' | sort -u >sources.list
test -s sources.list || { echo "apt knows no Debian mirror; run apt-get update" >&2; exit 1; }

apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source "$1" >/dev/null
rm -rf "$folder"
mv "$1"-*/ "$folder"
