#!/bin/sh
# Builds samples/plugin as a third party would, from an installation alone, and loads it.
# Usage: test_plugin.sh passes-the-suite|needs-the-right-version CMAKE BUILD_FOLDER SAMPLE_FOLDER BACKEND
set -eu
behaviour=$1 cmake=$2 build=$3 sample=$4 backend=$5

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$cmake" --install "$build" --prefix "$work/prefix" >/dev/null
cp -R "$sample" "$work/source"

build_plugin() {
    "$cmake" -S "$work/source" -B "$work/plugin" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
    "$cmake" --build "$work/plugin" >/dev/null
}

run_suite() {
    FRISKET_TRACE_FILE="$work/log" "$work/prefix/bin/frisket-conformance" \
        --plugin "$work/plugin/trace.so" --backend "trace:$backend" >"$work/output" 2>&1
}

fail() {
    grep -v "^skip " "$work/output" | tail -n 40
    echo "$1" >&2
    exit 1
}

if [ "$behaviour" = passes-the-suite ]; then
    build_plugin
    run_suite || fail "the suite failed through the plug-in"
    for line in "open $backend" 'create_texture "' 'run_pass "' '  stencil_reference ' '  draw_indexed ' close; do
        grep -q "^$line" "$work/log" || fail "the log has no line that starts: $line"
    done
else
    header=$work/prefix/include/frisket/backend.h
    sed 's/FSK_BACKEND_VERSION = [0-9]*/FSK_BACKEND_VERSION = 9999/' "$header" >"$work/header"
    mv "$work/header" "$header"
    build_plugin
    if run_suite; then fail "a plug-in for another version was accepted"; fi
    grep -q 'version 9999' "$work/output" || fail "the refusal does not name the plug-in's version"
    [ ! -e "$work/log" ] || fail "the plug-in was opened before it was refused"
fi
