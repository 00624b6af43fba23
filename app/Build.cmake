# Run at each build. Writes OUT, which names the version and the commit, if that has changed.
execute_process(COMMAND git describe --always --dirty=+ --exclude=*
    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
string(STRIP "${VERSION} ${commit}" build)
file(CONFIGURE OUTPUT ${OUT} CONTENT "namespace sf { extern const char* const kBuild = \"${build}\"; }\n")
