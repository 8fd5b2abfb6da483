#!/usr/bin/env bash
# A pool's initial amount and capacity, by name. Over 30 steps the bank gets 60, so it ends with
# min(initial + 60, capacity).
source "$(dirname "$0")/../support/cli.sh"

bank() {
    economy bank.graphml 'mine source' 'gold pool;capacity=100' 'rate parameter;value=2' \
        'mine->gold rate' 'gems pool;initial=3'
}

test_they_are_set() {
    bank
    run 0 simulate bank.graphml --set gold.initial=7 --set 'gems.capacity=4/2' --format json
    assert_json '.nodes.gold.mean == 67 and .nodes.gems.mean == 2'
    run 0 simulate bank.graphml --set 'gold.initial=rate*50' --set gold.capacity=none --format json
    assert_json '.nodes.gold.mean == 160'
}

test_a_sheet_of_values_sets_both_for_one_pool() {
    bank
    printf 'name,value\ngold.initial,5\ngold.capacity,63\ngems.capacity,1\n' >values.csv
    run 0 simulate bank.graphml --values values.csv --format json
    assert_json '.nodes.gold.mean == 63 and .nodes.gems.mean == 1'
}

test_a_variant_has_its_own_and_shares_the_rest() {
    bank
    run 0 sweep bank.graphml --variant rich:gold.initial=30 --vary bank.gold.capacity=50,80,200 \
        --measure a:bank.gold --measure b:rich.gold
    assert_equal "$(cut -d, -f1-3 out | xargs)" 'bank.gold.capacity,a,b 50,50,50 80,60,80 200,60,90'
}

test_a_sweep_varies_an_initial_amount_that_is_not_written() {
    bank
    run 0 sweep bank.graphml --vary gold.initial=0,30 --vary gold.capacity=20,70 --measure gold
    assert_equal "$(tail -n +2 out | cut -d, -f1-3 | xargs)" '0,20,20 0,70,60 30,20,20 30,70,70'
}

test_situations_hold_them() {
    bank
    run 0 simulate bank.graphml --across gold.initial=0,25,50 --measure gold --format json
    assert_json '[.measures[].value] == [60, 85, 100]'
}

test_a_balance_writes_what_it_found() {
    bank
    run 0 balance bank.graphml --goal 'gold = 77' --tolerance 0 --vary gold.initial -o new.graphml \
        --format json
    assert_json "$(changed gold.initial) == 17"
    run 0 simulate new.graphml --format json
    assert_json '.nodes.gold.mean == 77'
}

test_a_pool_that_nothing_feeds_is_not_called_dead_when_its_start_is_varied() {
    economy box.graphml 'box pool'
    run 1 balance box.graphml --goal 'box = 50' --vary box.initial=0..9 -o new.graphml
    assert_lacks out 'can never'
}

test_only_a_name_varies_them() {
    bank
    run 0 balance bank.graphml --goal 'gold = 90' -o new.graphml --format json
    assert_json '[.varied[].name] == ["rate"]'
    run 0 sensitivity bank.graphml --measure gold --vary '*' --method local --format csv
    assert_lacks out initial
    run 0 sensitivity bank.graphml --measure gold --vary '*.initial' --method local --format csv
    assert_out gems.initial
    assert_lacks out capacity
}

test_a_comparison_lists_them() {
    bank
    run 0 compare bank.graphml --set gold.initial=7 --format json
    assert_json '.changes | map([.name, .before, .after]) == [["gold.initial", 0, 7]]'
}

test_a_diagram_takes_them_back() {
    echo '<graph version="v4.03"><node symbol="Pool" caption="Hand"' \
        'startingResources="3" capacity="9"/></graph>' >old.xml
    run 0 sweep old.xml --vary Hand.initial=0,5 --measure Hand
    assert_equal "$(tail -n +2 out | cut -d, -f2 | xargs)" '0 5'
    run 0 convert old.xml --set Hand.initial=0 --set Hand.capacity=4 -o new.xml
    assert_has new.xml 'startingResources="0" capacity="4"'
}

test_what_cannot_be_is_refused() {
    bank
    run 2 simulate bank.graphml --set gold=1
    assert_err "write 'gold.initial' or 'gold.capacity'"
    run 2 simulate bank.graphml --set gold.initial=-1
    assert_err 'negative'
    run 2 sweep bank.graphml --vary gold.initial=-1..1 --measure gold
    assert_err 'an amount is 0 or more'
    run 2 sweep bank.graphml --vary gems.capacity=1..3 --measure gems
    assert_err "bank.graphml:6: error: 'gems.capacity' has no number to start from"
    run 2 simulate bank.graphml --set gold.intial=1
    assert_err "did you mean 'gold.initial'"
}

run_tests "$@"
