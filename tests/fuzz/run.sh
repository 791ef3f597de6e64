#!/usr/bin/env bash
# Usage: run.sh BUILD [SECONDS] [TARGET...]
#
# Runs each fuzz target of a build in turn, and prints a line for each. What a run learns is kept in BUILD/corpus for
# the next. With FRISKET_FUZZ_SEED set, a run starts afresh from the seeds and that random seed instead.
# An input that fails is saved in BUILD/findings; `BUILD/fuzzers/fuzz_TARGET FILE` runs it again.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
build=$1
shift
seconds=180
if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    seconds=$1
    shift
fi
if (($# == 0)); then
    programs=("$build"/fuzzers/fuzz_*)
    set -- "${programs[@]##*/fuzz_}"
fi

# Any bytes are a sequence of calls, and long ones reach further than libFuzzer's own first inputs.
scatter() {
    python3 -c 'import random, sys
for i in range(100):
    with open(f"{sys.argv[1]}/random-{i}", "wb") as file:
        file.write(random.Random(i).randbytes(8 * i))' "$1"
}

export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=intercept_tls_get_addr=0:quarantine_size_mb=64
export LSAN_OPTIONS="suppressions='$here/../sanitize/leaks.txt':print_suppressions=0"
mkdir -p "$build/findings"
status=0
for target; do
    program=$build/fuzzers/fuzz_$target
    if [[ ! -x $program ]]; then
        echo "There is no fuzz target called $target." >&2
        exit 2
    fi
    corpus=$build/corpus/$target${FRISKET_FUZZ_SEED:+-seeded}
    [[ -z ${FRISKET_FUZZ_SEED:-} ]] || rm -rf "$corpus"
    mkdir -p "$corpus"
    # The targets count their own blocks, so one search for leaks, at the end, is enough.
    options=("$corpus" -max_total_time="$seconds" -seed="${FRISKET_FUZZ_SEED:-0}" -max_len=4096 -len_control=10 -entropic_scale_per_exec_time=1
       
        -timeout=60 -rss_limit_mb=3072 -detect_leaks=0 -print_funcs=0 -print_final_stats=1
        -artifact_prefix="$build/findings/$target-")
    if [[ -d $here/seeds/$target ]]; then
        options+=("$here/seeds/$target")
    else
        scatter "$corpus"
    fi
    [[ ! -d $here/found/$target ]] || options+=("$here/found/$target")
    [[ ! -f $here/$target.dict ]] || options+=(-dict="$here/$target.dict")

    log=$build/findings/$target.log
    if "$program" "${options[@]}" >"$log" 2>&1; then
        awk -v target="$target" '$1 == "stat::number_of_executed_units:" { print target ": " $2 " inputs, no faults" }' "$log"
    else
        grep -v '^#[0-9]' "$log" | tail -n 80 | cut -c 1-240
        echo "$target: FAILED; the whole log is $log"
        status=1
    fi
done
exit $status
