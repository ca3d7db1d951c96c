# llama-cpp-python forces llama.cpp's `common` library on and never loads it. CMake includes this file after each
# project() call, so it has the last word.
set(LLAMA_BUILD_COMMON OFF CACHE BOOL "" FORCE)
