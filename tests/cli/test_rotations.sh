#!/usr/bin/env bash
# The classes in examples/rotations.
source "$(dirname "$0")/../support/cli.sh"

# The figures are those of the same classes written without choices or timers, with a register for
# each ability's bid and pools that hold deadlines. Such a bid sees the mana a step late.
test_the_usual_rotations_deal_what_they_do_without_choices() {
    local pair
    for pair in mage=79730 archer=88920 rogue=103270 warlock=63760; do
        run 0 simulate "$EXAMPLES/rotations/${pair%=*}.dot" --steps 360 --runs 10000 --format json
        assert_json ".nodes.damage.mean / ${pair#*=} | near(1; 0.003)"
    done
}

orderings() {
    python3 -c '
import itertools
print("p1,p2,p3,p4,p5")
for order in itertools.permutations("12345"): print(*order, sep=",")'
}

# Each ability keeps the condition of its preference, and a parameter gives its place.
test_the_classes_play_as_well_as_any_ordering() {
    local class best classes=(mage archer rogue warlock)
    [[ -z ${GEEVO_SANITIZE:-} ]] || classes=(mage)
    orderings >orders.csv
    for class in "${classes[@]}"; do
        sed -E -e '/cast ->/s/([1-5])( : 0"|"|), duration/p\1\2, duration/' \
            -e 's/^digraph \{/& p1, p2, p3, p4, p5 [kind=parameter, value=1]/' \
            "$EXAMPLES/rotations/$class.dot" >ordered.dot
        assert_equal "$(grep -c 'cast ->.*p[1-5]' ordered.dot)" 5
        run 0 sweep ordered.dot --points orders.csv --measure damage --steps 360 --runs 500 --format json
        best=$(jq -s 'map(.damage) | max' out)
        run 0 simulate "$EXAMPLES/rotations/$class.dot" --steps 360 --runs 500 --format json
        assert_json ".nodes.damage.mean <= $best + 1e-6"
        run 0 play "$EXAMPLES/rotations/$class.dot" --goal 'maximize damage' --steps 360 \
            --runs 500 --format json
        # The best of many orderings on the same runs has had some luck.
        assert_json ".ci_high >= $best - 1e-6"
    done
}

run_tests "$@"
