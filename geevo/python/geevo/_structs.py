"""The structs and callbacks of the C headers, under their names there."""

from ctypes import (
    CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint,
    c_uint32, c_uint64, c_void_p,
)

NONE = c_size_t(-1).value
DEFAULT_STEPS = -1
FITNESS_VERSION = 1
GRAPH, NODE, EDGE = range(3)
SEVERITIES = ("note", "warning", "error")
QUANTITIES = ("amount", "in", "out", "spilled", "fired", "held_back")

Texts = POINTER(c_char_p)
Numbers = POINTER(c_double)


class geevo_message(Structure):
    _fields_ = [("severity", c_int), ("file", c_char_p), ("line", c_size_t), ("text", c_char_p)]


class geevo_element(Structure):
    _fields_ = [("part", c_int), ("index", c_size_t)]


class geevo_sheet(Structure):
    _fields_ = [("file", c_char_p), ("bytes", c_char_p), ("length", c_size_t)]


class geevo_changes(Structure):
    _fields_ = [
        ("size", c_size_t), ("values", POINTER(geevo_sheet)), ("value_count", c_size_t),
        ("sets", Texts), ("set_count", c_size_t), ("variants", Texts), ("variant_count", c_size_t),
        ("presses", Texts), ("press_count", c_size_t), ("play", c_char_p),
        ("across", Texts), ("across_count", c_size_t),
    ]


class geevo_measure_options(Structure):
    _fields_ = [
        ("size", c_size_t), ("measures", Texts), ("measure_count", c_size_t), ("steps", c_int64),
        ("seed", c_uint64), ("runs", c_uint64), ("precision", c_double), ("threads", c_uint),
        ("max_states", c_uint64), ("exact", c_bool), ("by", c_char_p),
    ]


class geevo_compile_options(Structure):
    _fields_ = [
        ("size", c_size_t), ("steps", c_int64), ("measures", Texts), ("measure_count", c_size_t),
        ("amounts", c_bool), ("flows", c_bool), ("max_states", c_uint64), ("exact", c_bool),
    ]


class geevo_model_input(Structure):
    _fields_ = [
        ("name", c_char_p), ("value", c_double), ("min", c_double), ("max", c_double),
        ("whole", c_bool),
    ]


class geevo_offer(Structure):
    _fields_ = [
        ("member", c_size_t), ("choice", c_size_t), ("options", POINTER(c_size_t)),
        ("ready", POINTER(c_bool)), ("option_count", c_size_t), ("usual", c_size_t),
        ("required", c_bool),
    ]


class geevo_candidates(Structure):
    _fields_ = [
        ("count", c_size_t), ("names", Texts), ("values", Numbers), ("value_count", c_size_t),
        ("measures", Numbers), ("measure_count", c_size_t), ("seed", c_uint64), ("runs", c_uint64),
    ]


class geevo_link(Structure):
    _fields_ = [("from", c_size_t), ("to", c_size_t)]


class geevo_outline(Structure):
    _fields_ = [
        ("node_count", c_size_t), ("edge_count", c_size_t), ("kinds", Texts),
        ("edges", POINTER(geevo_link)),
    ]


Monitor = CFUNCTYPE(c_bool, c_void_p, c_void_p)
Picker = CFUNCTYPE(c_size_t, c_void_p, c_void_p, POINTER(geevo_offer))
Score = CFUNCTYPE(c_void_p, c_void_p, POINTER(geevo_candidates), Numbers)
ShapeMeasure = CFUNCTYPE(c_double, POINTER(geevo_outline), c_void_p)


class geevo_fitness(Structure):
    _fields_ = [
        ("version", c_uint32), ("name", c_char_p), ("measures", Texts),
        ("measure_count", c_size_t), ("score", Score), ("context", c_void_p),
    ]


class geevo_shape(Structure):
    _fields_ = [
        ("name", c_char_p), ("min", c_double), ("max", c_double), ("measure", ShapeMeasure),
        ("context", c_void_p),
    ]


class geevo_argument(Structure):
    _fields_ = [
        ("text", c_char_p), ("economy", c_void_p), ("sheet", POINTER(geevo_sheet)),
        ("fitness", POINTER(geevo_fitness)), ("shape", POINTER(geevo_shape)),
    ]
