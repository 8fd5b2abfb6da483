#!/usr/bin/env bash
# Games are kept small and short here; tests/bench/games.py has them at their usual size.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tests/support/pages.sh"

SMALL=(--game idle --nodes 11..12 --steps 12)

mage() {
    cat >mage.dot <<'END'
digraph {
  step_length="0.5s"
  time [kind=source]; mana [kind=pool, capacity=200]; damage [kind=drain]
  chilled [kind=pool, capacity=1, lasts=2]
  action [kind=choice]
  fireball [kind=converter, cooldown=6]; frostbolt [kind=converter]
  time -> mana [weight=10]
  action -> fireball [duration=2]; action -> frostbolt [duration=2]
  mana -> fireball [weight=40];  fireball -> damage [weight="900 * (chilled ? 1.5 : 1)"]
  mana -> frostbolt [weight=20]; frostbolt -> damage [weight=200]
  frostbolt -> chilled
}
END
}

# best FILE POOL STEPS: what `play` says, in `out`.
best() { run 0 play "$1" --goal "maximize $2" --steps "$3" --effort 0.05 --seed 99 --format json; }

test_each_game_passes_the_other_commands() {
    local game nodes steps
    for game in crafting:13:16 idle:12:12 class:8:10 loot:11:12; do
        IFS=: read -r game nodes steps <<<"$game"
        run 0 generate --game "$game" --nodes "$nodes" --steps "$steps" -o new.dot --format json
        cp out claimed
        run 0 check --strict new.dot
        run 0 exploits new.dot --format json
        assert_json '.complete and .exploits == []'
        best new.dot score "$steps"
        assert_json '.value >= 1.15 * .random and all(.options[]; .uses >= 0.5)'
        assert_json ".value / $(jq '.files[0].score' claimed) | near(1; 0.02)"
        assert_json ".value / .random / $(jq '.files[0].skill' claimed) | near(1; 0.04)"
    done
}

test_the_seed_alone_fixes_the_games_and_they_differ() {
    run 0 generate "${SMALL[@]}" --count 3 --threads 3 -o many/ --format json
    assert_json '[.files[] | [.depth, .loops, (.skill * 4 | floor)]] | unique | length == 3'
    run 0 generate "${SMALL[@]}" --count 2 --threads 1 -o few/
    assert_out "economy_002.graphml: Best play gets"
    assert_same many/economy_002.graphml few/economy_002.graphml
}

test_goals_and_shapes_hold_for_their_player() {
    local player
    for player in default random 'maximize score'; do
        run 0 generate "${SMALL[@]}" --goal 'score = 2000' --play "$player" --loops 2.. -o new.dot
        run 0 simulate new.dot --steps 12 --play "$player" --expect 'score = 2000' --seed 99
        run 0 check new.dot --format json
        assert_json '.files[0].loops | length >= 2'
    done
}

test_a_new_ability_fits_the_class_and_changes_none_of_it() {
    mage
    best mage.dot damage 24
    local before
    before=$(jq .value out)
    run 0 generate --game class --extend mage.dot --steps 24 --attach mana --attach chilled -o more.dot
    assert_err "its score is taken to be 'damage'"
    assert_equal "$(diff mage.dot more.dot | grep -c '^<' || true)" 0
    diff mage.dot more.dot >added || true
    assert_matches added 'chilled'
    assert_matches added 'action -> .*duration=[2-9]'
    best more.dot damage 24
    assert_json "(.options | length == 3 and all(.uses > 0)) and (.value / $before | near(1.08; 0.07))"
}

test_a_rival_is_as_strong() {
    mage
    best mage.dot damage 24
    local before
    before=$(jq .value out)
    run 0 generate --game class --rival mage.dot --play 'maximize damage' --steps 12s --nodes 8 -o rival.dot
    assert_empty err
    best rival.dot score 24
    assert_json ".value / $before | near(1; 0.05)"
}

test_a_themes_words_stay_text_everywhere() {
    printf '\xef\xbb\xbf{"geevo.theme": 1,\r\n"words": {"currency": ["<b>\\"Öl\\" & =1\\\\"]}}\r\n' >mine.json
    run 0 generate "${SMALL[@]}" --theme mine.json -o new.dot --report games.html
    run 0 check --strict new.dot --format json
    assert_json '.files[0].nodes["b_öl_1"].label == "<b>\"Öl\" & =1\\"'
    words games.html
    assert_line '1 idle game.'
    assert_out 'earns <b>"Öl" & =1\ in every turn'
    assert_finite games.html
    assert_lacks out preference
}

test_a_copy_of_a_game_gives_the_same_and_a_theme_other_names() {
    run 0 generate "${SMALL[@]}" -o shipped.dot
    cp "$EXAMPLES/games/idle.json" mine.json
    run 0 generate "${SMALL[@]}" --game mine.json -o copy.dot
    assert_same shipped.dot copy.dot
    local theme
    for theme in space pirate; do
        assert_equal "$(jq -c '.words | keys' "$EXAMPLES/themes/$theme.json")" \
            "$(jq -c '.words | keys' "$EXAMPLES/themes/fantasy.json")"
        run 0 generate "${SMALL[@]}" --theme $theme -o themed.dot
        assert_matches themed.dot "^  ($(jq -r '.words.currency | join("|")' "$EXAMPLES/themes/$theme.json")) "
    done
}

# The plug-in wants 60 damage, which is less than one frostbolt.
test_a_fitness_plug_in_is_asked() {
    mage
    run 1 generate --game class --extend mage.dot --steps 8 --fitness "$GEEVO_BUILD/thrifty.so" --effort 0.02
    assert_err "falls short of the fitness function"
}

test_bad_requests_are_refused() {
    mage
    run 1 generate --game idle --nodes 3 -o new.dot
    assert_err "its start alone has 8"
    run 1 generate --game idle --nodes 60 --effort 0.02 -o new.dot
    assert_err "made nothing with 60 nodes; the most was"
    [[ ! -e new.dot ]]
    cp "$EXAMPLES/grammars/economy.json" grammar.json
    local message words
    while IFS='|' read -r message words; do
        read -ra words <<<"$words"
        run 2 generate "${words[@]}"
        assert_err "$message"
    done <<'END'
those are crafting, idle, class, loot|--game chess
those are fantasy, space, pirate|--game idle --theme noir
no trait is called 'fun'|--game idle --trait fun=1..
such as skill=1.5..|--game idle --trait skill
an empty range|--game idle --trait luck=2..1
--trait needs --game|--nodes 8 --trait skill=2..
--rival needs --game|--rival mage.dot
--attach needs --extend|--game class --attach mana
--theme needs --grammar or --game|--nodes 8 --theme space
needs --game|--nodes 8 --report a.html
no counts by kind|--game idle --pools 3
at most 100 nodes|--game idle --nodes 101
1 to 10000 steps|--game idle --steps 10001
has no step_length|--game idle --steps 1min
not both|--game class --extend mage.dot --rival mage.dot
did you mean 'mana'|--game class --extend mage.dot --attach manna
must be of version 2|--game grammar.json
END
}

run_tests "$@"
