#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

ARCHER=$EXAMPLES/archer.graphml

# One more damage on each of 15 * 12 % hits, with a deviation of sqrt(15 * 0.12 * 0.88) a run.
test_one_file_against_itself_with_other_values() {
    run 0 compare "$ARCHER" --set dmg_crit=4 --runs 10000 --format json
    assert_json '.changes == [{name: "dmg_crit", before: 3, after: 4, label: "dmg_crit"}] and
        (.measures | map(.measure) == ["charge", "damage"]) and
        (.measures[0] | .difference == 0 and .ci_high == 0 and .significant == false) and
        (.measures[1] | (.before | near(18.6; 0.1)) and (.difference | near(1.8; 0.05)) and
            (.ci_high - .ci_low | near(2 * 1.96 * 1.2586 / 100; 0.002)) and .significant)'
}

test_two_files_of_one_name_give_the_same_as_set() {
    mkdir new
    run 0 convert "$ARCHER" --set p_crit=0.2 --set p_normal=0.8 -o new/archer.graphml
    run 0 compare "$ARCHER" --set p_crit=0.2 --set p_normal=0.8 --measure 'p90(damage)' -o set.csv
    run 0 compare "$ARCHER" new/archer.graphml --measure 'p90(damage)' --threads 2 -o files.csv
    assert_same set.csv files.csv
    assert_json '.inputs | length == 2' files.csv.record.json
}

test_verdicts_for_people() {
    run 0 compare "$EXAMPLES/mage.graphml" "$EXAMPLES/mage_saver.graphml" --plot plot.svg
    assert_matches out '^damage +90 +96 +6 +\+6.67% +higher$'
    assert_has plot.svg damage
    sed 's/"roll"/"throw"/' "$ARCHER" >renamed.graphml
    run 0 compare "$ARCHER" renamed.graphml --measure damage --measure charge
    assert_matches out '^damage .* within noise$'
    assert_matches out '^charge .* the same$'
}

test_odd_ids_are_compared_and_lone_nodes_are_named() {
    economy a.graphml 's source' 'step pool' 'a+b pool' 'old pool' 's->step 1' 's->a+b 1'
    economy b.graphml 's source' 'step pool' 'a+b pool' 's->step 2' 's->a+b 4'
    run 0 compare a.graphml b.graphml --format json
    assert_json '.measures | map(.difference) == [30, 90]'
    assert_err "a.graphml:5: note: only this version has 'old'"
}

test_a_diagram_is_told_by_its_labels() {
    local options=("$EXAMPLES/potion_shop.xml" --set Recipe=3 --set 'Market:Sell=90%' --runs 100)
    run 0 compare "${options[@]}" --report page.html
    assert_matches out '^Herbs '
    assert_matches out '^21 \(Recipe\) +4 +3$'
    assert_out '25 (Market -> Sell)'
    assert_has page.html '21 (Recipe)'
    run 0 compare "${options[@]}" --format json
    assert_json '(.measures[0] | .measure == "\"3\"" and .label == "Herbs") and
        .changes[0] == {name: "21", before: 4, after: 3, label: "Recipe"}'
    run 2 compare "$EXAMPLES/potion_shop.xml" --set Recipie=3
    assert_err "did you mean 'Recipe'?"
}

test_changes_may_be_formulas_or_new() {
    economy a.graphml 's source' 'p pool;label=Gold' 'q pool;label=Gold' 's->p 1'
    economy b.graphml 's source' 'p pool;label=Gold' 'q pool;label=Gold' 's->p step' 's->q 2'
    run 0 compare a.graphml b.graphml --format json
    assert_json '(.changes | map([.before, .after]) == [[1, "step"], [null, 2]]) and
        (.measures | map([.label, .after]) == [["Gold (p)", 465], ["Gold (q)", 60]])'
    run 0 compare a.graphml --set 's:p=2 * (step < 7)' --report page.html
    assert_has page.html '>2 * (step &lt; 7)<'
}

test_a_precision_that_is_not_reached_is_told() {
    run 0 compare "$ARCHER" --set speed=3 --precision 0.1% --runs 2000 --format json
    assert_json '.precise == false'
    assert_err '2000 runs did not reach --precision 0.1%'
}

test_bad_input() {
    run 2 compare "$ARCHER" --set speed=3 --measure 'sd(1 + before.damage)'
    assert_err "leave out 'before.'"
    run 2 compare "$ARCHER"
    assert_err 'nothing to compare it with'
    run 2 compare "$ARCHER" --set speed=3 --measure damge
    assert_err "did you mean 'damage'"
    run 2 compare "$ARCHER" --set 'speed=1 / damage'
    assert_err 'divides by zero'
}

run_tests "$@"
