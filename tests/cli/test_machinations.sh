#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

SHOP=$EXAMPLES/potion_shop.xml
PLAY=(--press 'Buy garden' --steps 200 --threads 1)
TIME='time_to(Gardens >= 5)'

test_the_example_is_balanced_and_only_numbers_change() {
    run 0 balance "$SHOP" "${PLAY[@]}" --goal "$TIME = 60" -o balanced.xml
    assert_out '13 (First price)'
    run 0 balance "$SHOP" "${PLAY[@]}" --goal "$TIME = 60" -o balanced.xml --format json
    assert_json '.changes[0].name == "13" and .changes[0].label == "First price"'
    diff "$SHOP" balanced.xml >changes || true
    assert_equal "$(grep -c '^>' changes)" 1
    assert_same <(tr -d 0-9 <"$SHOP") <(tr -d 0-9 <balanced.xml)
    run 0 simulate balanced.xml "${PLAY[@]}" --measure "$TIME" --seed 7 --format json
    assert_json '.ended == 1 and (.measures[0].value | near(60; 3.5))'
}

test_percentages_of_a_gate_still_add_up() {
    run 0 balance "$SHOP" "${PLAY[@]}" --goal "$TIME = 40" --vary Market:Sell -o balanced.xml
    assert_equal "$(grep -oE '[0-9]+%' balanced.xml | tr -d % | jq -s add)" 100
    assert_lacks balanced.xml '80%'
}

test_a_label_can_be_swept() {
    run 0 sweep "$SHOP" "${PLAY[@]}" --vary 'Potion price=4,16' --measure "$TIME" --format csv
    awk -F, 'NR == 2 { slow = $2 } NR == 3 { exit !(slow > 1.5 * $2) }' out
}

test_graphml_gives_the_same_results() {
    run 0 convert "$SHOP" -o potion_shop.graphml
    run 0 simulate "$SHOP" "${PLAY[@]}" --format csv
    mv out before
    run 0 simulate potion_shop.graphml "${PLAY[@]}" --format csv
    assert_same before out
    assert_empty err
}

test_unpressed_nodes_are_named() {
    run 0 simulate "$SHOP" --format json
    assert_err "nobody presses the interactive node '10' (Buy garden)"
    assert_json '.nodes["11"].max == 0'
    run 0 simulate "$SHOP" --press '10 when Gardens < 2' --steps 100 --format json
    assert_empty err
    assert_json '.nodes["11"] | .min == 2 and .max == 2'
}

test_a_wrong_press_is_explained() {
    run 2 simulate "$SHOP" --press 'Buy gardn'
    assert_err "did you mean 'Buy garden'"
    run 2 simulate "$SHOP" --press Gold
    assert_err 'not an interactive node'
    run 2 simulate "$SHOP" --press 'Buy garden when Glod > 5'
    assert_err "unknown name 'Glod'"
}

test_variants_are_pressed_with_their_file_or_alone() {
    run 0 simulate "$SHOP" --variant 'cheap:First price=5' --press 10 --format json
    assert_json '.nodes["cheap.11"].mean > .nodes["potion_shop.11"].mean and .nodes["potion_shop.11"].mean > 0'
    run 0 simulate "$SHOP" --variant 'cheap:First price=5' --press cheap.10 --format json
    assert_json '.nodes["cheap.11"].mean > 0 and .nodes["potion_shop.11"].max == 0'
}

test_state_connections_are_dashed() {
    run 0 render "$SHOP" -o shop.dot
    assert_equal "$(grep -c style=dashed shop.dot)" 5
}

test_a_picture_with_a_modifier_that_subtracts_reads_back() {
    cat >leak.xml <<'XML'
<mxGraphModel><root><mxSourceShapeCell id="1" activation="automatic"/><mxPoolShapeCell id="2"/>
<mxPoolShapeCell id="3" number="100"/><mxResourceConnectionCell id="4" source="1" target="2"/>
<mxStateConnectionCell id="5" source="2" target="3" formula="-2"/></root></mxGraphModel>
XML
    run 0 render leak.xml -o leak.dot
    run 0 simulate leak.dot --measure '"3"' --format json
    assert_json '.measures[0].value == 100 - 2 * 30'
    sed -i 's/label="-2/label="-3/' leak.dot
    run 2 check leak.dot
    assert_err 'make them agree'
}

test_check_finds_a_connection_that_nobody_works() {
    sed 's/activation="automatic" actionMode="pull-all"/activation="passive"/' "$SHOP" >idle.xml
    "$GEEVO" check idle.xml >out 2>&1 || true
    assert_out "never carries anything: 'Herbs' never pushes, and 'Brew' never pulls"
}

test_a_replay_tells_who_took_what() {
    run 0 simulate "$SHOP" "${PLAY[@]}" --replay 1
    assert_out 'Brew fires; takes 4 from Herbs; sends 1 to Cauldron'
    assert_out 'Buy garden fires; takes 10 from Gold; sends 1 to Gardens'
}

run_tests "$@"
