file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/engine/kernels)

# The kernels are plain loops. Without traps and errno the compiler can turn them into vector
# code, and neither flag changes a result.
set(vector_flags -O3 -fno-trapping-math -fno-math-errno)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  list(APPEND vector_flags -Wno-pass-failed)
endif()
set_source_files_properties(${kernels}/portable.c PROPERTIES COMPILE_OPTIONS "${vector_flags}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(${kernels}/avx2.c PROPERTIES COMPILE_OPTIONS "${vector_flags};-mavx2;-mfma")
  set_source_files_properties(${kernels}/avx512.c PROPERTIES COMPILE_OPTIONS
    "${vector_flags};-mavx512f;-mavx512dq;-mavx512vl;-mavx512bw;-mfma;-mprefer-vector-width=512")
else()
  list(REMOVE_ITEM sources ${kernels}/avx2.c ${kernels}/avx512.c)
endif()

add_library(geevo_sim OBJECT ${sources})
target_link_libraries(geevo_sim PUBLIC geevo_settings)
