#!/bin/sh
# Builds the binary at the path given. For Linux it is static, and so needs nothing beside it.
set -eu
link=
[ "$(go env GOOS)" != linux ] || link='-linkmode external -extldflags -static'
CGO_ENABLED=1 go build -buildvcs=auto -trimpath -tags 'sqlite_omit_load_extension osusergo netgo' -ldflags "-s -w $link" -o "$1" .
