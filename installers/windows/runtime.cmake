# Puts the compiler's own C++ and OpenMP runtime beside the libraries. An older one, found on the PATH, can crash them.
if(MSVC)
    set(CMAKE_INSTALL_OPENMP_LIBRARIES ON)
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS_SKIP ON)
    include(InstallRequiredSystemLibraries)
    file(COPY ${CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS} DESTINATION "${CMAKE_BINARY_DIR}/bin")
endif()
