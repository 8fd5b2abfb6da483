"""The package against what it binds: the headers, by the compiler, and the program's help."""

import ctypes
import inspect
import re
import subprocess

import geevo
import pytest
from geevo import _call, _library, _structs

COMMANDS = ["balance", "check", "compare", "convert", "exploits", "generate", "play", "render",
            "report", "sensitivity", "simulate", "sweep"]
STRUCTS = [value for name, value in vars(_structs).items() if name.startswith("geevo_")]

# Each type as a word: a pointer, a fraction, an integer or a struct, and its size.
PREAMBLE = """
#include <geevo/geevo.h>
#include <iostream>
#include <type_traits>
template <class T> void tell() {
    if constexpr (std::is_void_v<T>) std::cout << " void";
    else std::cout << (std::is_pointer_v<T> ? " p" : std::is_floating_point_v<T> ? " f"
                       : std::is_class_v<T> ? " s" : " i") << sizeof(T);
}
template <class R, class... A> void tell_call(R (*)(A...)) { tell<R>(); (tell<A>(), ...); }
int main() {
"""


def word_for(kind):
    if kind is None:
        return "void"
    code = getattr(kind, "_type_", None)
    letter = ("s" if issubclass(kind, ctypes.Structure) else "f" if code == "d"
              else "i" if isinstance(code, str) and code not in "Pz" else "p")
    return f"{letter}{ctypes.sizeof(kind)}"


def claims():
    """Pairs of a C++ statement and what it should print."""
    for struct in STRUCTS:
        yield f"tell<{struct.__name__}>();", word_for(struct)
        for field, kind in struct._fields_:
            yield (f"std::cout << offsetof({struct.__name__}, {field});"
                   f"tell<decltype({struct.__name__}::{field})>();",
                   f"{getattr(struct, field).offset} {word_for(kind)}")
    calls = {f"&{name}": kinds for name, kinds in _library.PROTOTYPES.items()}
    for name, callback in [("(geevo_monitor *)0", _structs.Monitor),
                           ("(geevo_picker *)0", _structs.Picker),
                           ("geevo_fitness{}.score", _structs.Score),
                           ("geevo_shape{}.measure", _structs.ShapeMeasure)]:
        calls[name] = (callback._restype_, *callback._argtypes_)
    for name, kinds in calls.items():
        yield f"tell_call(decltype({name}){{}});", " ".join(map(word_for, kinds))
    constants = {name: getattr(_structs, name) for name in
                 ("NONE", "DEFAULT_STEPS", "FITNESS_VERSION", "GRAPH", "NODE", "EDGE")}
    for names in (_structs.SEVERITIES, _structs.QUANTITIES):
        constants.update((name.upper(), place) for place, name in enumerate(names))
    for name, value in constants.items():
        yield f"std::cout << GEEVO_{name};", str(value)


def test_structs_prototypes_and_constants_are_those_of_the_headers(root, folder):
    statements, expected = zip(*claims())
    (folder / "facts.cpp").write_text(
        PREAMBLE + "".join(f"{each} std::cout << '\\n';\n" for each in statements) + "}")
    includes = [f"-I{root / layer / 'include'}" for layer in ("sim", "io", "geevo")]
    subprocess.run(["g++", "-std=c++17", *includes, "facts.cpp", "-o", "facts"], check=True)
    printed = subprocess.check_output(["./facts"], text=True).splitlines()
    assert dict(zip(statements, map(str.strip, printed))) == dict(zip(statements, expected))


def test_every_command_is_a_function(program):
    listed = program("--help").split("Commands:\n")[1].split("\n\n")[0]
    assert re.findall(r"^  (\w+)", listed, re.M) == sorted([*COMMANDS, "studio"])
    assert program("--version").split() == ["geevo", geevo.__version__]


@pytest.mark.parametrize("command", COMMANDS)
def test_keywords_are_the_options(program, command):
    listed = program(command, "--help").split("Options:")[1].split("Examples:")[0]
    options = {}
    for entry in re.split(r"\n  (?=-)", listed)[1:]:
        name, value = re.match(r"(?:-., )?--([\w-]+)( \S)?", entry).groups()
        options[name.replace("-", "_")] = (not value, "may be repeated" in " ".join(entry.split()))
    del options["help"]
    if command not in ("compare", "sensitivity", "sweep"):
        options.pop("format", None)  # It is only of what is printed.
    parameters = inspect.signature(getattr(geevo, command)).parameters
    keywords = {name: (parameter.default is False, name in _call.REPEATED - {"options"}
                       or name == "values")
                for name, parameter in parameters.items()
                if name != "files" and _call.SYNONYMS.get(name) not in options}
    if command == "play":
        keywords["goal"] = (False, False)
    assert keywords == options
