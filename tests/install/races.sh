#!/usr/bin/env bash
# Every threaded path, for a clang build with -DGEEVO_SANITIZE=thread in GEEVO_BUILD.
source "$(dirname "$0")/../support/cli.sh"

export TSAN_OPTIONS="ignore_noninstrumented_modules=1 exitcode=66"

test_the_sanitizer_is_at_work() {
    TSAN_OPTIONS=verbosity=1 run 0 --version
    assert_err "Running under ThreadSanitizer"
}

test_simulate() {
    run 0 simulate "$EXAMPLES"/{archer,gacha_pity}.graphml --runs 20000 --threads 3 --trace --flows \
        --measure 'p90(time_to(archer.damage >= 10))'
    run 0 simulate "$EXAMPLES/archer.graphml" --precision 0.1% --threads 3
}

test_exact() {
    local banner=("$ROOT/tests/cases/problems/banner.dot" --exact --threads 3)
    run 0 simulate "${banner[@]}" --steps 200 --measure 'chance(featured >= 3)'
    run 0 sweep "${banner[@]}" --vary 'start=60..72' --measure featured
    echo 'digraph { s [kind=source]; a, b [kind=pool]; s -> a [weight="1d40"]; s -> b [weight="1d40"] }' >walk.dot
    run 0 simulate walk.dot --exact --threads 3 --steps 2 --measure 'peak(a - b)'
}

test_balance() {
    run 0 balance "$EXAMPLES"/{mage,archer}.graphml --goal 'mage.damage = archer.damage' \
        --threads 3 -o out.d/
}

test_generate() {
    run 0 generate --sources 2 --gates 1 --pools 3 --converters 1 --count 8 --threads 3 -o out.d/
    run 0 generate --game idle --nodes 11 --steps 12 --threads 3 -o game.dot
}

test_studies() {
    local archer=("$EXAMPLES/archer.graphml" --measure damage --threads 3)
    run 0 sweep "${archer[@]}" --vary 'dmg_crit=1..40'
    run 0 sweep "${archer[@]}" --vary 'dmg_crit=1..1500' --runs 100
    run 0 sensitivity "${archer[@]}"
    run 0 compare "${archer[@]}" --set dmg_crit=4 --runs 20000
}

test_two_threads_of_a_user() {
    (cd "$ROOT" && "$GEEVO_BUILD/test_two_threads") >out 2>err
}

run_tests "$@"
