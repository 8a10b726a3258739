#!/bin/sh
# Builds a release archive in dist/ and prints its path. For another processor, set GOARCH and CC.
set -eu
cd "$(dirname "$0")/.."
name="trackless-$(git describe --tags --always --dirty)-$(go env GOOS)-$(go env GOARCH)"
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT

mkdir -p dist "$stage/$name"
deploy/build.sh "$stage/$name/trackless$(go env GOEXE)"
# Only tracked files go in, so a .env cannot.
git ls-files .env.example README.md CHANGELOG.md LICENSE docs deploy | tar -cf - -T - | tar -xf - -C "$stage/$name"
tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
echo "dist/$name.tar.gz"
