#!/usr/bin/env bash
# geevo balance: goals, files and explanations.
source "$(dirname "$0")/../support/cli.sh"

MAGE=$EXAMPLES/mage.graphml
ARCHER=$EXAMPLES/archer.graphml
QUICK=(--effort 0.02 --threads 1)

# After 10 steps, gold is 10 a.
tap() { economy tap.graphml 's source' 'gold pool' 'spare pool' 's->gold 3;name=a' 's->spare 2'; }

test_mage_and_archer_get_equal_damage_and_keep_their_critical_hits() {
    run 0 balance "$MAGE" "$ARCHER" --goal 'mage.damage = archer.damage' \
        --goal 'sd(archer.damage) >= 4' -o tuned/ --format json
    assert_json '.met and .stopped == "found" and .fresh_runs >= 10000 and (.changes | length) <= 2'
    assert_json '.goals[0] | (.before | near(18.6 / 90; 0.003)) and .ci_low < .after and .after >= 0.95'
    run 0 simulate tuned/mage.graphml tuned/archer.graphml --seed 77 --runs 20000 --format json
    assert_json '.nodes["mage.damage"].mean / .nodes["archer.damage"].mean | near(1; 0.053)'
    assert_json '.nodes["archer.damage"].sd >= 3.9'
}

test_the_papers_method_takes_all_three_kinds_of_match() {
    local paper=(--method paper --population 10 --runs 10 --generations 300 --format json)
    run 0 balance "$MAGE" --goal 'match(damage, 60)' "${paper[@]}" -o one.graphml
    assert_json '.method_met and .goals[0].measures[0].after >= 57'
    run 0 balance "$MAGE" --goal 'match(damage, mana)' "${paper[@]}" -o two.graphml
    "$GEEVO" balance "$MAGE" "$ARCHER" --goal 'match(mage.damage, archer.damage)' "${paper[@]}" \
        -o pair/ >out || (($? == 1))
    assert_json '.method_met and .fresh_runs >= 10000'
    run 0 simulate pair/archer.graphml --flows
    run 0 check pair/archer.graphml --format json
    assert_json '[.files[0].edges[] | select(.from == "time" or .to == "roll") | .weight] == [1, 1]'
}

test_the_same_seed_gives_the_same_files_on_any_number_of_threads() {
    local threads
    for threads in 1 2; do
        run 0 balance "$ARCHER" --goal 'damage = 47 within 1%' --goal 'p10(damage) >= 38' \
            --threads $threads -o tuned.graphml --history history.csv --format json
        cat out tuned.graphml history.csv >"all$threads"
    done
    assert_same all1 all2
    assert_has history.csv 'generation,evaluations,fitness'
}

test_the_output_says_what_was_varied_and_changed() {
    tap
    run 0 balance tap.graphml --steps 10 --goal 'gold = 70' -o tap.graphml
    assert_out 'Varied: a 1..100'
    assert_out 'cannot affect a goal: s:spare'
    assert_matches out '^tap +a +3 +7$'
    run 0 balance tap.graphml --steps 10 --goal 'gold = 80' -o tuned.graphml --format csv
    assert_out '1,change,tap,a,7,8,,,'
    "$GEEVO" balance - --steps 10 --goal 'gold = 20' -o - <tap.graphml >piped.graphml
    run 0 simulate piped.graphml --steps 10 --format json
    assert_json '.nodes.gold.mean == 20'
}

test_a_curve_is_followed_as_a_spreadsheet_saves_it() {
    economy curve.graphml 'k parameter;value=1' 'c parameter;value=1' 's source' 'gold pool' \
        's->gold k * step + c'
    # The sums of 4 step + 7.
    printf '\xef\xbb\xbfMy plan\r\nGold;Step\r\n11,0;1\r\n\r\n95;5\r\n290;10\r\n' >'my plan.csv'
    run 0 balance curve.graphml --goal 'gold follows my plan.csv within 1%' -o t.graphml --format json
    assert_json "$(changed k) == 4 and $(changed c) == 7"
    printf 'step,gold,notes\n1,11,first quest\n5,95\n10,290,"boss, at last"\n' >noted.csv
    run 0 balance curve.graphml --goal 'gold follows noted.csv within 1%' -o t.graphml --format json
    assert_json "$(changed k) == 4 and $(changed c) == 7"
    printf 'step,gold\n1,11,5\n' >split.csv
    run 2 balance curve.graphml --goal 'gold follows split.csv' -o t.graphml
    assert_err 'split.csv:2: error: a row of a curve has a step and a target, but this has 3 values'
    printf 'step,gold\n1,11\n2,lots\n' >bad.csv
    run 2 balance curve.graphml --goal 'gold follows bad.csv' -o t.graphml
    assert_err "bad.csv:3: error: 'lots' is not a number"
}

test_a_goal_out_of_range_names_the_bound_and_the_best_is_written() {
    tap
    run 1 balance tap.graphml --steps 10 --goal 'gold = 500' --vary 'a=1..20' -o tuned.graphml
    assert_out "'a' sits at its upper bound of 20"
    assert_out 'no other settings'
    run 0 simulate tuned.graphml --steps 10 --format json
    assert_json '.nodes.gold.mean == 200'
}

test_other_reasons_for_a_miss() {
    tap
    run 1 balance tap.graphml --steps 10 --goal 'match(gold, 35)' -o t.graphml
    assert_out "one step of 'a', from 4 to 3, jumps over the target"
    run 1 balance tap.graphml --goal 'gold = 35' --method climb --evaluations 500 -o t.graphml
    assert_out 'effort was spent'
    run 1 balance tap.graphml --goal 'gold = 35' --lock a -o t.graphml
    assert_out 'none of the varied numbers can affect'
    run 1 balance tap.graphml --goal 'gold = 300' --goal 'spare = 300' --max-changes 1 -o t.graphml
    assert_out 'at most 1 of the 2 numbers'
    economy loop.graphml 'seed pool' 'grow converter' 'seed->grow 1' 'grow->seed 2'
    run 1 balance loop.graphml --goal 'seed = 35' -o t.graphml "${QUICK[@]}"
    assert_out 'can never fill'
    run 1 balance "$ARCHER" --goal 'match(damage, 19)' --vary 'p_crit=0.1..0.2' -o t.graphml
    assert_out 'match punishes their spread'
    economy zero.graphml 'k parameter;value=1' 's source' 'gold pool' 's->gold k / (step - 3)'
    run 1 balance zero.graphml --goal 'gold = 35' -o t.graphml
    assert_matches out 'a run of the best found stops: .*step 3'
}

test_a_flattened_gate_is_pointed_out_with_the_goal_that_keeps_it() {
    run 0 balance "$ARCHER" --goal 'match(damage, 45)' --alpha 0.01 -o t.graphml "${QUICK[@]}"
    assert_out "flattened the effect of gate 'roll'"
    run 0 balance "$ARCHER" --goal 'damage = 45' --goal "$(grep -o 'sd(damage) >= [0-9.]*' out)" \
        -o t.graphml
    assert_lacks out flattened
}

test_each_file_is_balanced_alone_and_alternatives_are_numbered() {
    run 0 balance "$MAGE" "$ARCHER" --each --goal 'damage = 60' -o each/ --format json
    assert_json '.met and (.files | length) == 2 and all(.goals[]; .after | near(60; 3.2))'
    [[ -f each/mage.graphml && -f each/archer.graphml ]]
    run 0 balance "$MAGE" --goal 'damage = 60' --alternatives 3 -o many/ --format json
    assert_json '[.alternatives[].changes] | unique | length == 3'
    run 0 simulate many/mage.3.graphml --format json
    assert_json '.nodes.damage.mean | near(60; 3.2)'
}

test_a_time_limit_and_ctrl_c_both_write_the_best_so_far() {
    local endless=(balance "$ARCHER" --goal 'damage = 1e9' --format json --threads 1) status=0
    run 1 "${endless[@]}" --time-limit 0.2 -o timed.graphml
    assert_json '.stopped == "time-limit"'
    # The command says when the search has begun.
    mkfifo begun
    "$GEEVO" "${endless[@]}" --effort 1e6 -o stopped.graphml >out \
        --fitness-command 'read -r l; echo >begun; echo 0; while read -r l; do echo 0; done' &
    read -r _ <begun
    kill -INT $!
    wait $! || status=$?
    assert_equal $status 1
    assert_json '.stopped == "interrupted"'
    run 0 check timed.graphml stopped.graphml
}

test_bad_usage_is_refused_before_anything_is_written() {
    refused() { run 2 balance "${@:2}" && assert_err "$1" && [[ ! -e t.graphml ]]; }
    local base=("$MAGE" -o t.graphml) goal=(--goal 'damage = 60')
    refused 'nothing to aim at' "${base[@]}"
    refused "'damage'" "${base[@]}" --goal 'damge = 60'
    refused "'regen'" "${base[@]}" "${goal[@]}" --lock regn
    refused 'backward' "${base[@]}" "${goal[@]}" --vary 'regen=9..1'
    refused 'cannot be -1' "${base[@]}" "${goal[@]}" --vary 'regen=-1..5'
    refused 'both locked and varied' "${base[@]}" "${goal[@]}" --vary regen --lock regen
    refused 'must change' "${base[@]}" "${goal[@]}" --vary 'regen=5..9' --max-changes 0
    refused 'evolve, paper, cma, random or climb' "${base[@]}" "${goal[@]}" --method magic
    refused 'error' "${base[@]}" "$ARCHER" --goal 'mage.damage = 60'
    refused 'one file' "$MAGE" "$MAGE" --each "${goal[@]}" -o folder/
}

test_the_json_tells_the_generations_attempts_and_liveness() {
    run 1 balance "$EXAMPLES/mage.graphml" --goal 'damage = 1e9' --method paper --generations 7 \
        -o new.graphml --format json
    assert_json '.generations == 7 and .attempts == 1'
    run 0 balance "$EXAMPLES/mage.graphml" --goal 'damage = 60' --alternatives 2 -o two/ --format json
    assert_json '.attempts == 2 and .live'
    run 0 balance "$EXAMPLES/mage.graphml" --goal 'damage = 0' --vary regen=0..3 -o new.graphml --format json
    assert_json '.live == false'
}

run_tests "$@"
