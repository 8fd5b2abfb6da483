#!/usr/bin/env bash
# GEEvo as its users get it: cloned from a git URL, built, installed and packaged, all outside the
# checkout. Nothing is installed on the system.
source "$(dirname "$0")/../support/cli.sh"

# The system's, which has the system's packages.
PYTHON=/usr/bin/python3
export PYTHONDONTWRITEBYTECODE=1

# pip_install FOLDER SOURCE: with pip's usual isolation, no index, and the library of the clone's build.
pip_install() {
    GEEVO_BUILD=$CLONE/build "$PYTHON" -m pip install --no-index --no-cache-dir --target "$1" "$2"
}

# The working tree is committed to a repository of its own, so that changes count at once.
clone_and_build() {
    git init -q --bare "$PLACE/geevo.git"
    local git=(git -C "$ROOT" --git-dir="$PLACE/geevo.git" --work-tree="$ROOT" -c user.name=test
        -c user.email=test@example.invalid -c commit.gpgsign=false)
    "${git[@]}" add -A
    "${git[@]}" commit -qm "The working tree"
    git clone -q "file://$PLACE/geevo.git" "$CLONE"
    cmake -S "$CLONE" -B "$CLONE/build" -DGEEVO_WERROR=ON -DGEEVO_TESTS=OFF
    "$CLONE/examples/demo" >"$PLACE/demo.txt"
    cmake --build "$CLONE/build"
    cmake --install "$CLONE/build" --prefix "$PREFIX"
    HOME=$PLACE/home cmake --install "$CLONE/build" --prefix "$PLACE/home/.local"
    (cd "$CLONE/build" && cpack -B "$PLACE/package")
    pip_install "$PLACE/pip_folder" "$CLONE/geevo/python"
    pip_install "$PLACE/pip_url" "git+file://$PLACE/geevo.git#subdirectory=geevo/python"
    cmake -S "$CLONE" -B "$CLONE/build" -DCMAKE_INSTALL_LIBDIR=lib/multi-arch
    cmake --build "$CLONE/build"
    cmake --install "$CLONE/build" --prefix "$PLACE/multiarch"
    # What is installed must not lean on it.
    rm -r "$CLONE/build"
}

library() { find "$PREFIX" -name libgeevo.so.1; }

linked_by_all() {
    readelf -d "$GEEVO" "$(library)" "$PREFIX"/libexec/geevo/* |
        sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort -u
}

# assert_draws PROGRAM: in each format, and a graph so large that it is laid out by forces.
assert_draws() {
    local GEEVO=$1 format
    for format in svg png pdf; do
        PATH=/nowhere run 0 render "$EXAMPLES/mage.graphml" -o "mage.$format"
        assert_empty err
    done
    assert_has mage.svg '>regen: '
    assert_equal "$(file -b --mime-type mage.png mage.pdf)" $'image/png\napplication/pdf'
    { echo 'digraph {' && seq -s ' -> ' 700 && echo '}'; } >large.dot
    run 0 render large.dot -o large.svg
    assert_has large.svg '>700</text>'
}

# lay_out_with LIBRARY: Python loads it by that relative path, leaves the folder, and writes for yEd.
lay_out_with() {
    python3 - "./$1" "$EXAMPLES/mage.graphml" "$PWD/library.yed.graphml" >out <<'END'
import ctypes, os, sys
geevo = ctypes.CDLL(sys.argv[1])
os.chdir("/")
geevo.geevo_log_create.restype = geevo.geevo_read_file.restype = ctypes.c_void_p
log = ctypes.c_void_p(geevo.geevo_log_create())
economy = ctypes.c_void_p(geevo.geevo_read_file(os.fsencode(sys.argv[2]), log))
geevo.geevo_write_file(economy, os.fsencode(sys.argv[3]), log)
print(geevo.geevo_log_count(log), "messages")
END
}

assert_library_lays_out() {
    lay_out_with "$1"
    assert_equal "$(<out)" "0 messages"
    run 0 convert "$EXAMPLES/mage.graphml" -o program.yed.graphml
    assert_same library.yed.graphml program.yed.graphml
}

# The two start at 90 and 18.6.
assert_balanced() {
    run 0 simulate "$1"/{mage,archer}.graphml --runs 20000 --seed 7 --format json
    assert_json '[.nodes["mage.damage", "archer.damage"].mean] | min > 0 and min / max >= 0.94'
}

assert_balances() {
    local GEEVO=$1/bin/geevo
    run 0 balance "$1"/share/geevo/examples/{mage,archer}.graphml \
        --goal 'mage.damage = archer.damage' -o balanced/
    assert_balanced balanced
    run 0 render balanced/mage.graphml -o mage.svg
    assert_has mage.svg '<svg'
}

# assert_python_uses FOLDER PLACE: the package in that folder draws, with the library below PLACE.
assert_python_uses() {
    PYTHONPATH=$1 "$PYTHON" - "$EXAMPLES/mage.graphml" >out <<'END'
import geevo, sys
print(geevo.simulate(sys.argv[1])["nodes"]["damage"]["mean"], geevo.render(sys.argv[1])["format"])
print(*{line.split(None, 5)[5] for line in open("/proc/self/maps") if "libgeevo" in line}, end="")
END
    assert_equal "$(head -n 1 out) $(wc -l <out)" '90 svg 2'
    assert_out "$(realpath "$2")/"
}

test_the_installed_python_package_passes_its_tests() {
    PYTHONPATH=$PREFIX/lib/python3/dist-packages GEEVO=$GEEVO "$PYTHON" -m pytest -q \
        -p no:cacheprovider "$CLONE/tests/python" >log 2>&1 || fail "$(cat log)"
}

test_python_finds_the_library_of_its_own_prefix() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    assert_python_uses unpacked/usr/lib/python3/dist-packages unpacked/usr/lib
    cp -a "$PLACE/multiarch" "my tools"
    assert_python_uses "my tools/lib/python3/dist-packages" "my tools/lib/multi-arch"
}

test_python_imports_from_a_users_prefix_with_nothing_set() {
    HOME=$PLACE/home assert_python_uses '' "$PLACE/home/.local/lib"
}

test_pip_installs_the_folder_and_the_git_url() {
    assert_python_uses "$PLACE/pip_folder" "$PLACE/pip_folder"
    assert_python_uses "$PLACE/pip_url" "$PLACE/pip_url"
}

test_the_demo_balances_and_draws() {
    assert_matches "$PLACE/demo.txt" 'before +after'
    run 0 simulate "$CLONE/out/class.dot" --name mage --set targets=3 --steps 360 --runs 2000 \
        --variant "archer:abilities=$CLONE/out/archer.csv,levels=$CLONE/out/archer_levels.csv" \
        --play 'maximize damage' --seed 7 --format json
    assert_json '[.nodes["mage.damage", "archer.damage"].mean] | min / max >= 0.94'
    assert_has "$CLONE/out/report.html" 'hit['
    assert_has "$CLONE/out/class.svg" '<svg'
    assert_equal "$(git -C "$CLONE" status --porcelain)" ""
}

test_the_installed_program_balances() {
    assert_balances "$PREFIX"
    readelf -d "$GEEVO" >needs
    assert_lacks needs libmpi
}

test_the_installed_program_answers_the_examples_questions() {
    "$ROOT/tests/cli/test_balance_examples.sh" >log 2>&1 || fail "$(cat log)"
}

test_the_package_balances() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    assert_balances "$PWD/unpacked/usr"
    assert_has unpacked/usr/share/zsh/vendor-completions/_geevo '#compdef geevo'
    assert_has unpacked/usr/share/bash-completion/completions/geevo 'complete '
}

test_the_package_draws() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    assert_draws "$PWD/unpacked/usr/bin/geevo"
    assert_library_lays_out unpacked/usr/lib/libgeevo.so.1
}

test_a_moved_prefix_draws_through_a_link_and_with_multiarch_folders() {
    cp -a "$PLACE/multiarch" "my tools"
    ln -s "my tools/bin/geevo" link
    assert_draws "$PWD/link"
    assert_library_lays_out "my tools/lib/multi-arch/libgeevo.so.1"
    rm "my tools/libexec/geevo/geevo-graphviz"
    GEEVO=$PWD/link run 2 render "$EXAMPLES/mage.graphml" -o none.svg
    assert_err "is missing"
    lay_out_with "my tools/lib/multi-arch/libgeevo.so.1"
    assert_equal "$(<out)" "1 messages"
}

test_the_package_s_studio_starts() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    local address
    coproc { exec unpacked/usr/bin/geevo studio --no-browser 2>err; }
    read -r address <&"${COPROC[0]}"
    kill "$COPROC_PID"
    [[ $address == http://127.0.0.1:* ]] || fail "it printed '$address'"
}

test_graphviz_and_the_gpl_are_in_separate_programs() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    ldd unpacked/usr/{bin/geevo,lib/libgeevo.so.1} >loaded
    assert_has loaded libgsl
    if grep -E 'lib(gvc|cgraph|cdt|pathplan|xdot)' loaded; then fail "geevo loads these"; fi
    # Each of these has had its licence looked up for the copyright file.
    ldd unpacked/usr/libexec/geevo/geevo-graphviz | sed -n 's/^\s*\(lib[^.]*\)\..*=>.*/\1/p' >names
    assert_has names libgvc
    if grep -vxE 'lib(gvc|cgraph|cdt|pathplan|ltdl|expat|z|m|c)' names; then
        fail "geevo-graphviz loads these"
    fi
}

test_the_copyright_file_names_each_binary_and_what_it_links() {
    local name copyright=$PREFIX/share/doc/geevo/copyright
    for name in geevo-{graphviz,studio} libgeevo $(linked_by_all | sed -n 's/^\(lib[^.]*\)\..*/\1/p'); do
        assert_matches "$copyright" "\b$name\b"
    done
    assert_equal "$(sed -n '/^License: Expat$/,/^$/s/^ \.\?//p' "$copyright")" \
        "$(sed -n '/^Permission/,$p' "$ROOT/LICENSE")"
}

test_the_package_holds_its_source() {
    dpkg-deb -x "$PLACE"/package/geevo_*.deb unpacked
    mkdir source
    tar -xzf unpacked/usr/share/doc/geevo/source.tar.gz -C source
    diff -r --exclude={'.git*',.ci,'.clang-*',.flake8,out} "$CLONE" source
}

test_the_package_depends_on_the_plug_ins_that_drawing_loads() {
    dpkg-deb -f "$PLACE"/package/geevo_*.deb Depends >depends
    LD_DEBUG=files LD_DEBUG_OUTPUT=$PWD/loader assert_draws "$GEEVO"
    grep -oh 'libgvplugin_[a-z_]*\.so' loader.* | sort -u >plugins
    assert_has plugins neato_layout
    local name
    while read -r name; do
        assert_has depends "$(dpkg-query -S "*/graphviz/$name.*" | sed -n '1s/:.*//p')"
    done <plugins
}

test_the_package_depends_on_what_it_links() {
    dpkg-deb -f "$PLACE"/package/geevo_*.deb Depends >depends
    local name owner
    for name in $(linked_by_all); do
        owner=$(dpkg-query -S "*/$(gcc -print-multiarch)/$name" | sed -n '1s/:.*//p')
        assert_has depends "$owner"
    done
    assert_lacks depends -dev
    assert_lacks depends mpi
    apt-get --simulate install "$PLACE"/package/geevo_*.deb >/dev/null
}

test_every_man_page_is_installed() {
    local page
    for page in "$ROOT"/man/*.[1-9]; do
        assert_same "$page" "$PREFIX/share/man/man${page##*.}/${page##*/}"
    done
}

test_the_library_exports_its_headers_and_no_more() {
    readelf -d "$(library)" >dynamic
    assert_matches dynamic 'SONAME.*\[libgeevo\.so\.1\]'
    nm -D --defined-only "$(library)" | awk '{print $3}' | sort >exported
    gcc -E -P -I "$PREFIX/include" "$PREFIX/include/geevo/geevo.h" | tr '\n;' ' \n' |
        sed -n 's/.*visibility("default")))[^(;]*\b\(geevo_[a-z_0-9]*\) *[([].*/\1/p' | sort -u >declared
    assert_has declared geevo_simulate
    diff declared exported
}

test_the_library_never_prints_exits_or_aborts() {
    nm -D --undefined-only "$(library)" | awk '{sub(/@.*/, "", $2); print $2}' >used
    assert_matches used '^calloc$'
    local banned='std(out|err)|(__)?v?printf(_chk)?|puts|putchar|perror|v?(err|warn)x?|error'
    if grep -xE "$banned|_?exit|_Exit|quick_exit|abort|__assert_fail" used; then
        fail "the library uses these"
    fi
}

test_each_header_stands_alone_in_c_and_cpp() {
    local header flags=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only -I "$PREFIX/include")
    for header in "$PREFIX"/include/geevo/*.h; do
        echo "#include <geevo/${header##*/}>" >one.c
        gcc -std=c99 "${flags[@]}" one.c
        g++ -std=c++11 -x c++ "${flags[@]}" one.c
        [[ $header == */geevo.h ]] || assert_has "$PREFIX/include/geevo/geevo.h" "$(<one.c)"
    done
}

test_a_game_loop_builds_with_pkg_config() {
    local flags examples=$PREFIX/share/geevo/examples folder
    folder=$(dirname "$(library)")
    read -ra flags < <(PKG_CONFIG_PATH=$folder/pkgconfig pkg-config --cflags --libs geevo)
    gcc -Wall -Wextra -Werror "$examples/embed/game_loop.c" "${flags[@]}" -o game_loop
    LD_LIBRARY_PATH=$folder ./game_loop "$examples/mage.graphml" damage >out
    assert_equal "$(tail -n 1 out)" 30,90
}

test_c_and_cpp_build_with_the_cmake_package() {
    local examples=$PREFIX/share/geevo/examples
    cmake -S "$examples/embed" -B build -DCMAKE_PREFIX_PATH="$PREFIX" >/dev/null
    cmake --build build >/dev/null
    build/statistics "$examples/archer.graphml" 'mean(damage)' | sed -n 1p >out
    assert_json 'near(18.6; 0.04)'
    build/game_loop "$examples/mage.graphml" damage >out
    assert_out 30,90
    echo 'digraph { c [kind=choice]; a, b [kind=converter]; x [kind=pool]; c -> {a b}; b -> x }' >two.dot
    printf '2\n0\n2\n' | build/take_turns two.dot | tail -n 1 >out
    assert_out 'step 30: x 2'
}

PLACE=$(mktemp -d)
CLONE=$PLACE/clone PREFIX=$PLACE/prefix GEEVO=$PLACE/prefix/bin/geevo
trap 'rm -rf "$PLACE"' EXIT
(set -e && clone_and_build) >"$PLACE/log" 2>&1
built=$?
((built == 0)) || fail "$(tail -n 40 "$PLACE/log" "$PLACE/demo.txt")"
(run_tests "$@")
