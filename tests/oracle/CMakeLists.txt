# The benchmark's baselines get the same optimisation as the engine.
if(NOT GEEVO_SANITIZE)
  set_source_files_properties(evaluate.c gates.c turns.c by_hand.c TARGET_DIRECTORY geevo_test_support
    PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math;-fno-math-errno")
endif()
