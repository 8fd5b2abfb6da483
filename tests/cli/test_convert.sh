#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

results() {
    run 0 simulate "$1" --runs 16 --steps 12 --threads 1 --format csv
    cat out
}

test_results_survive_dot_and_yed() {
    local name
    for name in mage archer free_to_play; do
        results "$EXAMPLES/$name.graphml" >expected
        run 0 convert "$EXAMPLES/$name.graphml" -o a.dot
        run 0 convert a.dot --yed -o b.graphml
        assert_has b.graphml '<y:ShapeNode>'
        results b.graphml >actual
        assert_same expected actual
    done
}

test_typed_dot_is_told_by_its_content() {
    cat >torches.txt <<'END'
digraph {
  trees, mine [kind=Source]; wood, coal, sticks, torches [type=pool]; cut, craft [kind=converter]
  trees -> wood; mine -> coal
  wood -> cut [weight=2]; cut -> sticks [label=4]
  sticks -> craft; coal -> craft [label="x: 2"]; craft -> torches [weight=4,0]
}
END
    run 0 simulate - --steps 10 --format json <torches.txt
    assert_json '.nodes.torches.mean == 20'
}

test_a_file_is_changed_in_place_and_nowhere_else() {
    cp "$EXAMPLES/mage.graphml" mage.graphml
    run 0 convert mage.graphml --set regen=4 -o mage.graphml
    diff "$EXAMPLES/mage.graphml" mage.graphml | grep '^>' | grep -v geevo.format >changes || true
    assert_equal "$(wc -l <changes)" 1
    assert_has changes '>regen</data> <data key="weight">4<'
}

test_utf_16_is_written_back_as_utf_8() {
    economy plain.graphml 'é source' 'b pool' 'é->b 2'
    { echo '<?xml version="1.0" encoding="UTF-16"?>' && cat plain.graphml; } |
        iconv -f UTF-8 -t UTF-16 >wide.graphml
    run 0 convert wide.graphml
    assert_out 'encoding="UTF-8"'
    assert_out 'id="é"'
}

test_faults_stop_it_unless_forced() {
    economy bad.graphml 'a source' 'b pool' 'a->b 1,000'
    echo old >kept.dot
    run 2 convert bad.graphml -o kept.dot
    assert_err 'bad.graphml:4: error:'
    assert_equal "$(cat kept.dot)" old
    run 0 convert bad.graphml --force -T dot
    assert_out 'weight="1,000"'
    run 2 convert bad.graphml --force --set a:b=2
    assert_err 'only in a sound economy'
}

test_a_graph_of_other_kinds_is_converted() {
    economy keys.graphml 'a key' 'b lock' 'a->b'
    run 0 convert keys.graphml -T dot
    assert_out 'a [kind=key'
    assert_err 'no economy'
}

test_names_that_look_like_comments_survive_a_spreadsheet() {
    economy odd.graphml '#mine source' 'b pool' '#mine->b 2'
    run 0 convert odd.graphml -o odd.csv
    sed -i 's/,2,/,7,/' odd.csv
    run 0 simulate odd.graphml --values odd.csv --steps 10 --format json
    assert_json '.nodes.b.mean == 70'
}

test_a_folder_may_be_named_by_its_descriptor() {
    echo old >kept.dot
    run 0 convert "$EXAMPLES/mage.graphml" -o /dev/fd/9/kept.dot 9<.
    assert_has kept.dot digraph
}

test_bad_outputs_are_named() {
    run 2 convert "$EXAMPLES/mage.graphml" -o mage.doc
    assert_err "cannot write the format 'doc'"
    run 2 convert "$EXAMPLES/mage.graphml" --yed -o mage.dot
    assert_err '--yed writes GraphML'
    run 2 convert "$EXAMPLES/mage.graphml" -o missing/mage.dot
    assert_err 'missing/mage.dot: error: cannot write'
    [[ -w /dev/full ]] || return 0
    run 2 convert "$EXAMPLES/mage.graphml" -o /dev/full
    assert_err 'No space left'
}

test_names_that_differ_only_in_control_characters_are_not_merged() {
    printf 'digraph { mine [kind=source]; ore [kind=pool]\n"o\001re" [kind=pool]; mine -> ore }' >twins.dot
    run 2 convert twins.dot -o twins.graphml
    assert_matches err '^twins.dot:2: error: only control characters'
    run 2 convert twins.dot --yed
    run 2 render twins.dot
    run 0 convert twins.dot -o same.dot
    assert_has same.dot $'"o\001re" [kind=pool]'
    sed 's/\x01/\x7f/' twins.dot >held.dot
    run 0 convert held.dot -o held.graphml
    run 2 convert held.graphml -o back.dot
    assert_err 'only control characters'
    printf 'digraph { mine [kind=source]; ore [kind=pool]; mine -> ore ["we\001ight"=9] }' >datum.dot
    run 2 convert datum.dot -o datum.graphml
    assert_err 'has control characters'
}

run_tests "$@"
