#!/usr/bin/env bash
# shellcheck disable=SC2016 # jq has variables of its own
source "$(dirname "$0")/../support/cli.sh"

ARCHER=$EXAMPLES/archer.graphml

# gold is steps * a / b.
mine() {
    economy mine.graphml 'a parameter;value=1' 'b parameter;value=0.5' 's source' 'gold pool' \
        's->gold a / b'
}

column() { tail -n +2 "${2:-out}" | cut -d, -f"$1" | paste -sd' '; }
as_array() { jq -s . out >array && mv array out; }

test_a_grid_has_names_then_measures_then_intervals() {
    mine
    run 0 sweep mine.graphml --vary a=1..2 --vary 'b=2,1' --measure gold --measure 'max(gold@2, 0)'
    assert_equal "$(cat out)" 'a,b,gold,"max(gold@2, 0)",gold ci_low,gold ci_high,"max(gold@2, 0) ci_low","max(gold@2, 0) ci_high",error
1,2,15,1,15,15,1,1,
1,1,30,2,30,30,2,2,
2,2,30,2,30,30,2,2,
2,1,60,4,60,60,4,4,'
}

# The points share a block, in which the parameter is in integers or hundredths.
test_a_parameter_that_only_a_measure_reads_stays_exact() {
    economy coin.graphml 'k parameter;value=1' 's source' 'g gate' 'heads pool' 'tails pool' \
        's->g 1' 'g->heads 0.5' 'g->tails 0.5'
    local range
    for range in 1..200 0.01..2:0.01; do
        run 0 sweep coin.graphml --vary "k=$range" --measure 'max(k * (heads + tails))' --runs 100 \
            --threads 1 --format json
        jq -s . out >rows
        assert_json 'length == 200 and all(.k as $k | .["max(k * (heads + tails))"] | near(30 * $k; 1e-10))' rows
    done
}

test_ranges_take_the_steps_that_people_expect() {
    mine
    local case
    for case in 'a=1..10:4 1 5 9' 'b=0.1..0.5 0.1 0.2 0.3 0.4 0.5' 'b=10%..30%:10% 0.1 0.2 0.3' \
        'b=1..2 1 1.1 1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9 2' 'a=1..2 1 2' 'a=3..3 3'; do
        run 0 sweep mine.graphml --vary "${case%% *}" --measure gold
        assert_equal "$(column 1)" "${case#* }"
    done
}

test_a_point_is_what_simulate_gives_with_those_values_steps_and_seed() {
    local measures=(--measure damage --measure 'p90(damage)' --measure 'time_to(damage >= 20)')
    run 0 simulate "$ARCHER" --set dmg_crit=5 --steps 20 --seed 8 "${measures[@]}" --format json
    mv out alone.json
    run 0 sweep "$ARCHER" --vary seed=7..9 --vary dmg_crit=4..6 --vary steps=10,20 "${measures[@]}" \
        --format json
    jq -s --slurpfile alone alone.json '{point: .[9], alone: $alone[0].measures}' out >both
    assert_json '.point as $p | $p.seed == 8 and $p.steps == 20 and $p.dmg_crit == 5 and
        (.alone | all(. as $m | ($p[.measure] | near($m.value; 1e-9)) and
                                ($p[.measure + " ci_low"] | near($m.ci_low; 1e-9)))) and
        $p["time_to(damage >= 20) cut_off_runs"] == .alone[2].cut_off_runs' both
}

test_means_follow_the_closed_form() {
    run 0 sweep "$ARCHER" --set p_normal=else --vary p_crit=0..1 --vary dmg_crit=2,9 --measure damage \
        --precision 0.5% --format json
    as_array
    assert_json 'length == 22 and (map(.runs) | min == 1000 and max > 10000) and
        all((15 + 15 * .p_crit * (.dmg_crit - 1)) as $mean | (.damage | near($mean; $mean / 100)) and
            .["damage ci_high"] <= .damage * 1.005)'
}

test_samples_stay_in_range_and_whole_numbers_whole() {
    mine
    local method
    for method in random lhs sobol; do
        run 0 sweep mine.graphml --vary a=1..8 --vary b=1..3 --method $method --samples 64 \
            --measure gold --format json
        as_array
        assert_json 'length == 64 and (map(.b) | unique | length == 64 and min >= 1 and max <= 3) and
            (map(.a) | unique == [range(1; 9)]) and all((30 * .a / .b) as $g | .gold | near($g; 1e-8))'
        [[ $method == random ]] || assert_json 'group_by(.a) | all(length == 8)'
    done
}

test_points_come_from_a_sheet_and_cross_with_ranges() {
    mine
    printf 'Trials\n\nA;b;remark\n2;0,5;mine\n3;50%%;\n' >points.csv
    run 0 sweep mine.graphml --points points.csv --vary steps=1,10 --measure gold
    assert_equal "$(column 4)" '4 40 6 60'
    mv out earlier.csv
    run 2 sweep mine.graphml --points earlier.csv --measure gold
    assert_err "earlier.csv:1: error: the column 'gold' cannot be varied"
    run 0 sweep mine.graphml --points earlier.csv --vary a --measure gold
    assert_equal "$(column 2)" '120 120 180 180'
    printf 'a,b\n1,2\n1,\n' >points.csv
    run 2 sweep mine.graphml --points points.csv --measure gold
    assert_err "points.csv:3: error: this point has no value for 'b'"
}

test_a_point_that_fails_is_recorded_and_the_study_goes_on() {
    mine
    run 0 sweep mine.graphml --vary b=1,0,2 --measure gold -o out.csv
    assert_equal "$(column 2 out.csv)" '30  15'
    assert_matches out.csv '^0,,,,"at step 1, .*divides by zero'
    assert_err '1 of 3 points failed, the first at b = 0'
    assert_json '.failed == 1' out.csv.record.json
    run 0 sweep mine.graphml --vary a=0,1 --measure '1 / mean(gold)' --format table
    assert_matches out '^ +0 +- +- +- +failed$'
}

test_a_point_that_leaves_a_gate_no_chance_fails() {
    run 0 sweep "$ARCHER" --vary p_normal=0,1 --vary p_crit=0,1 --measure 'min(damage >= 15)'
    assert_equal "$(column 3)" ' 1 1 1'
    assert_matches out "^0,0,,,,\"?node 'roll': the gate's chances are all zero"
    run 0 sweep "$ARCHER" --set p_normal=0 --variant plain:p_normal=1 --vary p_crit=0 --measure plain.damage
    assert_err '1 of 1 points failed'
    run 0 sweep "$ARCHER" --set p_normal=else --vary p_crit=0 --measure damage
    assert_equal "$(column 2)" 15
}

test_the_first_failure_is_quoted_as_typed() {
    mine
    local format
    for format in csv json; do
        run 0 sweep mine.graphml --vary a=0 --measure '1 / mean("gold")' --format $format
        assert_equal "$(<err)" 'geevo: warning: 1 of 1 points failed, the first at a = 0: '\
'1 / mean("gold") has no value: its arithmetic divides by zero or gives no number'
    done
}

refuses() {
    local message=$1
    shift
    run 2 sweep "$ARCHER" --measure damage -o out.csv "$@"
    assert_err "$message"
    assert_equal "$(echo out.csv*)" 'out.csv*'
}

test_bad_input_is_refused_before_any_work() {
    refuses 'runs backward' --vary speed=5..1
    refuses 'a number is missing' --vary speed=
    refuses "did you mean 'speed'" --vary sped=1..2
    refuses '10000000000 points (100000 x 100000)' --vary speed=1..1e5 --vary dmg_crit=1..1e5
    refuses '1000000000000 points' --vary speed=1..1e12
    refuses 'varied twice' --vary speed=1..2 --vary charge:attack=3
    refuses 'a weight is 0 or more' --vary speed=-1..1
    refuses 'steps are whole' --vary steps=1..2:0.5
    refuses 'looks at step 10 of a run of 5' --vary steps=5,20 --measure damage@10
    refuses 'numbered from 1 to 4' --vary speed=1 --shard 0/4
    refuses 'too many to draw' --vary speed=1..2e6 --plot out.csv.svg
    cp "$ARCHER" own.graphml
    run 2 sweep own.graphml --vary speed=1 --measure damage -o own.graphml
    assert_same own.graphml "$ARCHER"
}

test_headings_are_distinct_and_no_spreadsheet_formulas() {
    economy odd.graphml 's source' 'gold pool' 's->gold 2;name=gold' 's->gold 1;name=@x'
    run 0 sweep odd.graphml --vary gold=1 --vary @x=1 --measure gold --measure '-gold'
    assert_out "gold,'@x,mean(gold),'-gold,"
}

test_the_record_tells_version_command_seed_and_input() {
    run 0 sweep "$ARCHER" --vary speed=1..2 --measure damage --seed 5 -o out.jsonl
    assert_json '.speed == 1' <(head -n 1 out.jsonl)
    assert_json ".version == \"$("$GEEVO" --version | cut -d' ' -f2)\" and .seed == 5 and
        .command[1] == \"sweep\" and .command[-1] == \"out.jsonl\" and
        .inputs[0].sha256 == \"$(sha256sum <"$ARCHER" | cut -c1-64)\"" out.jsonl.record.json
    assert_equal "$(echo out.jsonl*)" 'out.jsonl out.jsonl.record.json'
}

run_tests "$@"
