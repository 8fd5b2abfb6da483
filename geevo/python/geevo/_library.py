"""libgeevo, which lies in the package's folder or is linked from it, and its prototypes."""

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from typing import Any

from ._structs import (
    Texts, geevo_argument, geevo_changes, geevo_compile_options, geevo_element,
    geevo_measure_options, geevo_message, geevo_model_input,
)

_P = c_void_p

# Each function's result, and then its parameters.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "geevo_version": (c_char_p,),
    "geevo_log_create": (_P,),
    "geevo_log_destroy": (None, _P),
    "geevo_log_count": (c_size_t, _P),
    "geevo_log_message": (POINTER(geevo_message), _P, c_size_t),
    "geevo_log_set_monitor": (None, _P, _P, _P),
    "geevo_log_set_encoding": (c_bool, _P, c_char_p),

    "geevo_call_run": (_P, POINTER(geevo_argument), c_size_t, _P),
    "geevo_call_destroy": (None, _P),
    "geevo_call_outcome": (_P, _P),
    "geevo_call_economy": (_P, _P, c_size_t),
    "geevo_call_page": (c_char_p, _P, _P),
    "geevo_call_plot": (c_char_p, _P, _P),
    "geevo_outcome_status": (c_int, _P),
    "geevo_outcome_json": (c_char_p, _P, _P),
    "geevo_outcome_csv": (c_char_p, _P, _P),
    "geevo_outcome_bytes": (_P, _P, POINTER(c_size_t)),
    "geevo_balance_history": (c_char_p, _P, _P),
    "geevo_simulation_columns": (Texts, _P, POINTER(c_size_t), _P),
    "geevo_simulation_values": (c_bool, _P, c_uint64, c_size_t, _P, _P),

    "geevo_read_file": (_P, c_char_p, _P),
    "geevo_read_bytes": (_P, c_char_p, c_size_t, c_char_p, _P),
    "geevo_economy_create": (_P, c_char_p),
    "geevo_economy_copy": (_P, _P),
    "geevo_economy_destroy": (None, _P),
    "geevo_economy_file": (c_char_p, _P),
    "geevo_economy_add_node": (c_size_t, _P, c_char_p, _P),
    "geevo_economy_add_edge": (c_size_t, _P, c_size_t, c_size_t, _P),
    "geevo_economy_remove": (c_bool, _P, geevo_element, _P),
    "geevo_economy_rename_node": (c_bool, _P, c_size_t, c_char_p, c_char_p, _P),
    "geevo_economy_node_count": (c_size_t, _P),
    "geevo_economy_edge_count": (c_size_t, _P),
    "geevo_economy_node_id": (c_char_p, _P, c_size_t),
    "geevo_economy_find_node": (c_size_t, _P, c_char_p),
    "geevo_economy_edge_id": (c_char_p, _P, c_size_t),
    "geevo_economy_edge_from": (c_size_t, _P, c_size_t),
    "geevo_economy_edge_to": (c_size_t, _P, c_size_t),
    "geevo_economy_get": (c_char_p, _P, geevo_element, c_char_p),
    "geevo_economy_set": (c_bool, _P, geevo_element, c_char_p, c_char_p),
    "geevo_economy_datum_name": (c_char_p, _P, geevo_element, c_size_t),

    "geevo_scenario_create": (_P,),
    "geevo_scenario_destroy": (None, _P),
    "geevo_scenario_add": (c_bool, _P, _P, c_char_p, _P),
    "geevo_scenario_apply": (c_bool, _P, POINTER(geevo_changes), _P),
    "geevo_scenario_count": (c_size_t, _P),
    "geevo_scenario_name": (c_char_p, _P, c_size_t),
    "geevo_scenario_economy": (_P, _P, c_size_t),

    "geevo_model_create": (_P, _P, POINTER(geevo_measure_options), Texts, c_size_t, _P),
    "geevo_model_destroy": (None, _P),
    "geevo_model_input_at": (POINTER(geevo_model_input), _P, c_size_t),
    "geevo_model_measure_at": (c_char_p, _P, c_size_t),
    "geevo_model_evaluate": (c_bool, _P, _P, c_size_t, _P, _P, _P),

    "geevo_compile": (_P, _P, POINTER(geevo_compile_options), _P),
    "geevo_program_destroy": (None, _P),
    "geevo_program_steps": (c_int64, _P),
    "geevo_run_create": (_P, _P, c_uint64, c_uint64, _P),
    "geevo_run_copy": (_P, _P, _P),
    "geevo_run_destroy": (None, _P),
    "geevo_run_step": (c_bool, _P, _P),
    "geevo_run_current_step": (c_int64, _P),
    "geevo_run_ended": (c_bool, _P, c_size_t),
    "geevo_run_value": (c_double, _P, c_size_t, geevo_element, c_int),
    "geevo_run_set_amount": (c_bool, _P, c_size_t, c_size_t, c_double, _P),
    "geevo_run_set_picker": (c_bool, _P, _P, _P, _P),
    "geevo_run_save": (c_size_t, _P, _P, c_size_t, _P),
    "geevo_run_restore": (c_bool, _P, c_char_p, c_size_t, _P),
}


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "libgeevo.so"))
    for name, (result, *parameters) in PROTOTYPES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


c = _load()
