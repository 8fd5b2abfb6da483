#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

MIX=(--sources 3 --gates 2 --pools 4 --converters 1)

count_kind() { grep -c ">$2</data>" "$1" || true; }

test_both_methods_give_the_mix_by_the_papers_table() {
    for method in guided paper; do
        run 0 generate "${MIX[@]}" --fixed-pools 1 --method $method -o new.graphml
        assert_equal "$(count_kind new.graphml gate) $(count_kind new.graphml fixed_pool)" "2 1"
        assert_has new.graphml 'id="source3"'
        assert_has new.graphml '>product<'
        run 0 check new.graphml --constraints paper
    done
}

test_the_seed_fixes_the_result() {
    run 0 generate --nodes 20 --seed 7 -o a.graphml
    run 0 generate --nodes 20 --seed 8 -o b.graphml
    run 0 generate --nodes 20 --seed 7
    assert_same out a.graphml
    ! cmp -s a.graphml b.graphml
}

test_an_impossible_mix_is_refused_and_the_nearest_works() {
    run 1 generate --sources 9 --pools 3 -o new.graphml
    assert_err "9 sources need at least 9 outputs, but 3 pools can have at most 6 inputs"
    [[ ! -e new.graphml ]]
    local nearest
    read -ra nearest < <(sed 's/.*the nearest mix that can is//' err)
    run 0 generate "${nearest[@]}"
    run 1 generate --sources 5..9 --pools 1..2
    assert_err "no mix in these ranges can be wired"
}

test_a_mix_without_life_is_given_with_a_warning() {
    run 0 generate --pools 2 --converters 2 -o dead.graphml
    assert_err "no live wiring"
    run 0 check dead.graphml --constraints paper
}

test_too_few_graphs_are_written_and_told() {
    run 1 generate --sources 1 --pools 2 --converters 1 --count 9 -o few/ --format json
    assert_json '.count == 9 and [.files[].file] == ["few/economy_001.graphml", "few/economy_002.graphml"]'
    assert_err "differs from the 2 so far"
}

test_ranges_are_drawn_from() {
    run 0 generate --sources 2 --pools 3..6 --converters 2 --count 30 -o all/ --format json
    assert_json '[.files[].nodes] | unique == [7, 8, 9, 10]'
}

test_a_goal_is_met_or_told() {
    run 0 generate --nodes 10 --goal 'product = 60' --threads 1 -o new.graphml
    run 0 simulate new.graphml --measure product --format json
    assert_json '.measures[0].value | near(60; 4)'
    run 1 generate --sources 1 --pools 1 --goal 'product = 45' --attempts 1 -o no.graphml
    assert_err "could not be balanced"
    run 2 generate --nodes 8 --goal 'prodct = 45'
    assert_err "did you mean 'product'"
}

test_extending_changes_no_line_even_with_a_goal() {
    run 0 generate --extend "$EXAMPLES/torches.graphml" --sources 1 --pools 2 --converters 1 \
        --goal 'product = 60' --threads 1 -o more.graphml
    diff "$EXAMPLES/torches.graphml" more.graphml >changes || true
    assert_matches changes '^> .*converter1'
    ! grep -q '^<' changes
}

test_a_plug_in_gives_a_shape() {
    run 0 generate --sources 3 --pools 6 --converters 3 --fitness "$GEEVO_BUILD/recipes.so" -o new.graphml
    run 0 check new.graphml --format json
    assert_json '[.files[0].edges[].to | select(startswith("converter"))] | group_by(.) | map(length >= 2) == [true, true, true]'
    run 2 generate --nodes 5 --fitness "$GEEVO_BUILD/thrifty.so"
    assert_err "thrifty.so: error: this is no shape plug-in; define GEEVO_SHAPE_PLUGIN"
}

test_other_graphs_are_joined_written_and_checked() {
    run 0 generate --constraints skill-tree --type skill=2,level_up=1 --type evolved_skill=1 --parts 3 \
        -o tree.graphml --format json
    assert_json '.files[0] | .nodes == 12 and .edges == 11'
    assert_has tree.graphml 'edgedefault="undirected"'
    run 0 check tree.graphml --constraints "$EXAMPLES/constraints/skill-tree.json"
    run 1 check tree.graphml --constraints set1
    run 0 generate --extend tree.graphml --nodes 4 -o taller.graphml
    run 0 check taller.graphml --constraints skill-tree
    run 0 generate --grammar dungeon -o mission.dot
    assert_has mission.dot "boss key"
}

# towns FILE: constraints with awkward names, of which one is used before it is declared.
towns() {
    cat >"$1" <<'END'
{"geevo.constraints": 1, "directed": true, "connected": true, "types": {
  "town, walled": {"out": {"min": 1, "allowed": ["bridge"]}},
  "king's road": {"also": ["bridge"], "in": {"min": 1, "max": 1}, "out": ["town, walled"]}}}
END
}

test_the_nearest_mix_can_be_pasted_whatever_the_names() {
    towns towns.json
    run 1 generate --constraints towns.json --type 'town, walled=5,bridge=1'
    eval "run 0 generate --constraints towns.json $(sed 's/.*the nearest mix that can is//' err)"
    assert_out 'town, walled'
}

test_a_graph_of_own_types_needs_them_to_grow() {
    towns towns.json
    run 0 generate --constraints towns.json --nodes 8 -o map.graphml
    run 2 generate --extend map.graphml --nodes 3
    assert_err "to extend it, give their constraints too"
    run 0 generate --extend map.graphml --constraints towns.json --nodes 3 -o larger.graphml
    run 0 check larger.graphml --constraints towns.json
}

test_a_goal_varies_new_edges_at_any_id() {
    economy odd.graphml 'mine source' 'a=b pool' 'mine->a=b 5'
    run 0 generate --extend odd.graphml --converters 1 --pools 1 --goal 'product = 60' --threads 1
    assert_out 'source="a=b" target="converter1"'
}

test_an_option_without_effect_is_told() {
    run 0 generate --nodes 5 --generations 9 --steps 50
    assert_err "--generations has no effect without --method paper"
    assert_err "--steps has no effect without --goal"
}

test_bad_input_is_named() {
    local line message arguments
    while IFS='|' read -r line message; do
        read -ra arguments <<<"$line"
        run 2 generate "${arguments[@]}"
        assert_err "$message"
    done <<'END'
|say which nodes
--pools -1|is negative
--pools 1e30|too large
--pools 60000 --drains 60000|the limit is 100000
--pools 6..3|empty range
--pools many|whole number or a range
--pools 0|no nodes are asked for
--nodes 5 --pools 9|add up to at least 9
--nodes 5 --count 2|give a folder
--nodes 5 -o new.csv|holds values but no graph
--nodes 5 --constraints nothing|neither a file nor a shipped
--type X=1 --constraints set1|its kinds are U, V and W
--nodes 5 --constraints set1 --depth 2|directed graphs only
--nodes 5 --constraints set1 --goal U=1|cannot be simulated
--method grammar --pools 2|no counts by kind
--nodes 5 --fitness nothing.so|nothing.so: error: cannot load this as a shape plug-in (cannot open
END
}

test_failed_mixes_and_dead_graphs_are_counted() {
    run 0 generate --method paper --nodes 5..20 --count 60 --generations 50 -o g/ --format json
    local failed dead
    failed=$(jq .failed_mixes out) dead=$(jq .dead_graphs out)
    assert_matches err "warning: $failed of [0-9]+ mixes failed to be wired in 50 generations"
    assert_err "with $(jq '[.files[].nodes] | "\(min) to \(max)"' -r out) nodes"
    assert_err "warning: $dead of 60 graphs have dead parts"
    assert_lacks err 'no live wiring for these ranges'
    ((failed > 60 && dead > 0))
    run 0 check g/*.graphml
    assert_equal "$(grep -E 'can never|never gets' err | cut -d: -f1 | sort -u | wc -l)" "$dead"
}

test_a_plain_sample_gets_no_summary() {
    run 0 generate --nodes 5..20 --count 20 -o g/ --format json
    assert_json '.failed_mixes == 0 and .dead_graphs == 0'
    assert_empty err
}

test_what_else_is_dropped_or_left_is_told() {
    run 0 generate --method paper --sources 2 --pools 3 --converters 2 --count 10 --generations 30 -o g/
    assert_matches err '[0-9]+ of [0-9]+ tries of this mix failed'
    run 0 generate --method paper --nodes 8 --loops 2 --count 3 -o g/
    assert_matches err 'dropped [0-9]+ graphs that missed the shape'
    assert_err 'the files from economy_004.graphml on are not of this command'
    run 0 generate --nodes 5..20 --count 20 --allow-dead -o dead/
    assert_matches err 'note: [0-9]+ of 20 graphs have dead parts'
    run 0 generate --nodes 8 --format json
    assert_err '--format has no effect without -o'
}

test_a_grammars_label_stays() {
    cat >mine.json <<'END'
{"geevo.grammar": 1, "symbols": ["X"], "start": {"nodes": {"x": "X"}},
 "rules": [{"left": {"nodes": {"x": "X"}}, "right": [{
   "nodes": {"x": {"kind": "source", "label": "mine"}, "p": {"kind": "pool", "label": "gold"}},
   "edges": [["x", "p", {"weight": 1}]]}]}]}
END
    run 0 generate --grammar ./mine.json
    assert_out '>gold<'
    assert_lacks out product
    for name in gold product; do
        run 0 generate --grammar ./mine.json --goal "$name = 60" -o made.graphml
        run 0 simulate made.graphml --measure gold --measure $name --format json
        assert_json '[.measures[].value] | unique == [60]'
    done
}

# Each individual of the paper's method gains at most one edge in a generation.
test_each_graph_tells_what_it_took() {
    run 0 generate --method paper --nodes 5..9 --count 20 --allow-dead -o made/ --format json
    assert_json 'all(.files[]; .generations >= .edges and .attempts >= 1)'
    assert_json '(.files | map(select(.live | not)) | length) == .dead_graphs and .dead_graphs > 0'
    local dead file
    dead=$(jq -r '.files[] | select(.live | not) | .file' out)
    for file in made/*; do
        run 0 check "$file"
        if [[ $dead == *"$file"* ]]; then assert_err 'never'; else assert_lacks err 'never f'; fi
    done
    run 0 generate --method paper --nodes 5..9 --count 20 --allow-dead --generations 30 -o few/ --format json
    assert_json 'all(.files[]; .generations <= 30 * .attempts) and any(.files[]; .attempts > 1)'
}

run_tests "$@"
