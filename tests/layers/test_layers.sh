#!/usr/bin/env bash
# Includes point one way, and each layer keeps to its job.
source "$(dirname "$0")/../support/cli.sh"

# Each include below the present folder as "FILE HEADER", with a public header by its path.
includes() {
    local file header
    grep -rE --include='*.[ch]' '^#include ("|<geevo/)' sim io geevo |
        sed -E 's/:#include [<"]([^>"]*).*/ \1/' |
        while read -r file header; do
            [[ $header == geevo/*/* || $header != geevo/* ]] || header=$(echo ./*/include/"$header")
            echo "$file ${header#./}"
        done
}

# The includes that point sideways or up, or from a folder that has no place in the order.
offences() {
    includes | awk '
        function folder(path, parts) { split(path, parts, "/"); return parts[1] "/" parts[2] }
        NR == FNR { for (i = 1; i <= NF && !/^#/; i++) rank[$i] = FNR; next }
        { from = folder($1); to = folder($2) }
        !(from in rank) || !(to in rank) || (from != to && rank[to] <= rank[from])
    ' "$ROOT/tests/layers/order.txt" -
}

test_includes_point_one_way() {
    (cd "$ROOT" && offences) >out
    assert_empty out
}

test_an_include_that_points_up_or_sideways_is_found() {
    mkdir -p sim/model io/dot io/new geevo/include/geevo
    touch geevo/include/geevo/balance.h
    printf '#include "%s"\n' sim/base/log.h sim/model/rules.h sim/engine/batch.h >sim/model/a.c
    printf '#include "io/sheet/sheet.h"\n#include <geevo/balance.h>\n' >io/dot/b.c
    echo '#include "sim/base/log.h"' >io/new/c.c
    offences | sort >out
    assert_equal "$(cut -d' ' -f2 out | xargs)" \
        'geevo/include/geevo/balance.h io/sheet/sheet.h sim/base/log.h sim/engine/batch.h'
}

test_io_neither_runs_nor_judges() {
    (cd "$ROOT" && includes) >all
    grep -E '^io/\S* sim/(check|engine|compile)/' all >out || true
    assert_empty out
}

test_the_command_line_builds_no_json() {
    (cd "$ROOT" && includes) >all
    grep -E '^geevo/(cli|mpi)/\S* io/json/' all >out || true
    grep -rnE '\bjson_(add|start|write)' "$ROOT/geevo/cli" "$ROOT/geevo/mpi" >>out || true
    assert_empty out
}

# A flag among words, that is: a style sheet's variables and a record's arguments are no messages.
test_the_library_names_no_flag() {
    grep -rnE --include='*.c' --exclude-dir={cli,completion,mpi,studio} '"([^"]* --[a-z]{2}|--[a-z-]+ )' \
        "$ROOT/sim" "$ROOT/io" "$ROOT/geevo" >out || true
    assert_empty out
}

run_tests "$@"
