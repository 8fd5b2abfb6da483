#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

ARCHER=$EXAMPLES/archer.graphml

# mean_of COLUMN: over the cells of runs.csv that are not empty.
mean_of() { awk -F, -v c="$1" 'NR > 1 && $c != "" { s += $c; n++ } END { printf "%.9f", s / n }' runs.csv; }

test_the_rows_are_the_runs_of_the_statistics_on_any_threads() {
    run 0 simulate "$ARCHER" --runs 100000 --threads 1 --per-run one.csv
    run 0 simulate "$ARCHER" --runs 100000 --threads 3 --per-run runs.csv --format json
    assert_same one.csv runs.csv
    assert_equal "$(head -n 1 runs.csv)" run,charge,damage
    assert_json ".nodes.damage.mean | near($(mean_of 3); 1e-8)"
    assert_matches runs.csv "^$(jq -r '.nodes.damage | "\(.max_run),0,\(.max)"' out)$"
    assert_equal "$(tail -n 1 runs.csv | cut -d, -f1) $(wc -l <runs.csv)" '100000 100001'
}

test_runs_that_were_added_for_a_precision_are_there() {
    run 0 simulate "$ARCHER" --measure damage --precision 0.3% --per-run out_folder/ --format json
    assert_json ".runs > 1000 and .runs == $(tail -n +2 out_folder/runs.csv | wc -l)"
}

test_a_time_that_was_cut_off_is_marked_and_a_run_that_is_left_out_is_empty() {
    run 0 simulate "$ARCHER" --measure 't: time_to(damage >= 20)' \
        --measure 'high: mean(damage where damage >= 20)' --per-run runs.csv --format json
    assert_equal "$(head -n 1 runs.csv)" 'run,charge,damage,t,t cut_off,high'
    assert_json ".measures | (.[0].value | near($(mean_of 4); 1e-8)) and (.[1].value | near($(mean_of 6); 1e-8))"
    awk -F, 'NR > 1 && ($3 < 20 ? $4 != 31 || $5 != 1 || $6 != "" : $4 > 30 || $5 || $6 != $3)' runs.csv >wrong
    assert_empty wrong
}

test_each_statistic_of_a_measure_and_each_situation_has_a_column() {
    run 0 simulate "$EXAMPLES/mage.graphml" --measure '-mean(damage) / max(mana + 1)' --runs 2 \
        --per-run runs.csv
    assert_has runs.csv ",'-mean(damage) / max(mana + 1) #1,'-mean(damage) / max(mana + 1) #2"
    assert_equal "$(mean_of 6)" 90.000000000
    run 0 simulate "$ARCHER" --across speed=1,2 --set dmg_crit=1 --runs 1 --per-run runs.csv
    assert_equal "$(cut -d, -f3,5 runs.csv | xargs)" 'damage at speed=1,damage at speed=2 30,15'
}

test_the_runs_follow_the_best_player() {
    run 0 simulate "$ROOT/tests/cases/problems/pig.dot" --steps 8 --play 'maximize bank' \
        --per-run runs.csv --format json
    assert_json ".nodes.bank.mean | . > 8 and near($(mean_of 3); 1e-8)"
}

test_there_must_be_runs_and_a_place_for_them() {
    cp "$ARCHER" archer.graphml
    run 2 simulate archer.graphml --per-run archer.graphml
    assert_err '--per-run would replace'
    run 2 simulate archer.graphml --per-run runs.csv --exact
    assert_err 'with --exact there are none'
    mkdir study && echo '--per-run ../runs.csv' >study/options.txt
    run 2 simulate archer.graphml --options study/options.txt
    assert_err 'a study file writes only within its own folder'
    run 2 simulate archer.graphml --per-run /dev/full
    assert_err 'No space left'
}

# The reader takes the first rows of a file that no memory would hold, and the rest is never made.
test_the_rows_come_as_they_are_made() {
    mkfifo pipe
    "$GEEVO" simulate "$EXAMPLES/mage.graphml" --runs 1e12 --per-run pipe >out 2>err &
    head -n 3 pipe | cut -d, -f1 >first
    wait $! || true
    assert_equal "$(xargs <first)" 'run 1 2'
}

test_a_signal_leaves_the_old_file_and_nothing_else() {
    mkdir place && echo old >place/runs.csv
    "$GEEVO" simulate "$EXAMPLES/mage.graphml" --runs 1e12 --per-run place/runs.csv >out 2>err &
    until compgen -G 'place/.geevo-*' >/dev/null; do sleep 0.01; done
    kill $!
    wait $! || true
    assert_equal "$(ls -A place) $(<place/runs.csv)" 'runs.csv old'
}

run_tests "$@"
