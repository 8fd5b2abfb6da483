#!/usr/bin/env bash
source "$(dirname "$0")/../support/cli.sh"

mapfile -t COMMANDS < <("$GEEVO" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
((${#COMMANDS[@]})) || fail 'the help lists no command'

# options COMMAND: the long options in its help.
options() {
    "$GEEVO" "$1" --help | sed -n '/^Options:/,/^$/s/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'
}

# A page as plain text, without bold and underlining.
page() {
    mandoc -Tascii -Owidth=1000 "$ROOT/man/$1" | sed 's/.\x08//g'
}

test_every_option_is_in_its_man_page() {
    command -v mandoc >/dev/null || skip 'no mandoc'
    local command option missing=''
    page geevo.1 >overview
    for command in "${COMMANDS[@]}"; do
        assert_has overview "geevo-$command(1)"
        page "geevo-$command.1" >text
        for option in $(options "$command"); do
            [[ $option == --help || $option == --quiet || $option == --options ]] ||
                grep -qE -- "$option([^a-z-]|$)" text || missing+=" $command $option;"
        done
    done
    assert_equal "$missing" ''
}

test_every_option_that_a_man_page_describes_exists() {
    local command option unknown=''
    for command in "${COMMANDS[@]}"; do
        run 0 "$command" --help
        while read -r option; do
            # The page of report also describes the other commands' --plot.
            [[ $command$option == report--plot ]] ||
                grep -qE -- "$option([^a-z-]|$)" out || unknown+=" $command $option;"
        done < <(grep '^\.It Fl' "$ROOT/man/geevo-$command.1" | grep -oE ' -[a-z-]+' | sed 's/^ /-/')
    done
    assert_equal "$unknown" ''
}

# mdoc takes these words for macros and prints nothing: `.Dq No exploit` reads "exploit".
test_no_man_page_swallows_a_word() {
    assert_equal "$(grep -E '^\.(It|Dq|Sq|Ql|Em|Sy|Ss) (No|An|At|In) ' "$ROOT"/man/* || true)" ''
}

test_every_help_has_examples_with_its_own_options() {
    local command option
    for command in "${COMMANDS[@]}"; do
        run 0 "$command" --help
        sed -n '/^Examples:/,$p' out >examples
        assert_matches examples "geevo $command "
        sed -n '/^Options:/,/^$/p' out >known
        while read -r option; do
            assert_matches known "$option([^a-z-]|$)"
        done < <(grep -E "^ +geevo $command [^|]*$" examples | grep -oE -- ' --[a-z-]+' || true)
    done
}

# completions WORD...: what bash offers for the last word.
completions() {
    trap - ERR
    set +e
    COMP_WORDS=(geevo "$@") COMP_CWORD=$#
    _geevo
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_values() {
    # shellcheck source=/dev/null
    source "$GEEVO_BUILD/generated/completion.bash"
    touch mage.graphml
    assert_equal "$(completions sim)" simulate
    assert_equal "$(completions simulate --ru)" --runs
    assert_equal "$(completions simulate --format '')" 'table csv json'
    assert_equal "$(completions simulate --format = j)" json
    assert_equal "$(completions simulate --trace ma)" mage.graphml
    assert_equal "$(completions simulate --runs ma)" ''
}

test_zsh_completes_commands_options_and_values() {
    command -v zsh >/dev/null || skip 'no zsh'
    cp "$GEEVO_BUILD/generated/completion.zsh" _geevo
    # Each line is typed once the one before has been echoed back, so that no key is lost.
    cat >type.zsh <<'END'
zmodload zsh/zpty
zpty shell zsh -fi
enter() { zpty -w shell "$1; echo do''ne" && zpty -r shell seen '*done*' }
enter "fpath=($PWD \$fpath); autoload compinit; compinit -uD; geevo() { echo \$* >>typed }"
for command in $@; do enter "geevo $command --hel"$'\t'; done
enter $'geevo sim\t--form\tj\t'
zpty -d shell
END
    TERM=vt100 timeout 60 zsh -f type.zsh "${COMMANDS[@]}"
    assert_equal "$(<typed)" "$(printf '%s --help\n' "${COMMANDS[@]}")"$'\nsimulate --format=json'
}

run_tests "$@"
