# Makes PROGRAM forget the toolchain that built it.
file(RPATH_SET FILE ${PROGRAM} NEW_RPATH "$ORIGIN/../lib")
