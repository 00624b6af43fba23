# Compiles the worlds and shaders into the program.

add_library(resources OBJECT)
target_link_libraries(resources PRIVATE Qt6::Core)

file(GLOB_RECURSE worlds RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS worlds/*.toml)
qt_add_resources(resources worlds FILES ${worlds})

# Quick3D has no #include for a material's own files, so each shader is joined here.
function(join_shader output defines)
    list(TRANSFORM defines REPLACE ".+" "#define \\0\n")
    string(JOIN "" source ${defines})
    foreach(part IN LISTS ARGN)
        file(READ shaders/${part} text)
        string(APPEND source "${text}\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${part})
    endforeach()
    set(joined ${CMAKE_CURRENT_BINARY_DIR}/shaders/${output})
    file(CONFIGURE OUTPUT ${joined} CONTENT "@source@" @ONLY)
    set(shaders ${shaders} ${joined} PARENT_SCOPE)
endfunction()

# The names are those of app/viewport/Variant.h. `fragment` lists the fragment shader's files, and
# further arguments become #defines.
macro(add_variant name vertex fragment)
    join_shader(${name}.vert "${ARGN}" common.glsl vertex.glsl ${vertex}.vert)
    join_shader(${name}.frag "${ARGN}" common.glsl ${fragment}.frag)
endmacro()

macro(add_plain_and_instanced name vertex fragment)
    add_variant(${name} ${vertex} "${fragment}" ${ARGN})
    add_variant(${name}-instanced ${vertex} "${fragment}" ${ARGN} INSTANCED)
endmacro()

add_plain_and_instanced(vertex vertex-lit shade)
add_plain_and_instanced(vertex-lamps vertex-lit shade LAMPS)
add_plain_and_instanced(pixel pixel-lit "shadow.glsl;pixel-lit")
add_plain_and_instanced(pixel-lamps pixel-lit "shadow.glsl;pixel-lit" LAMPS)
add_plain_and_instanced(soft pixel-lit "shadow.glsl;pixel-lit" SOFT)
add_plain_and_instanced(soft-lamps pixel-lit "shadow.glsl;pixel-lit" SOFT LAMPS)
add_plain_and_instanced(distant vertex-lit shade FADING)
add_plain_and_instanced(depth depth depth)
add_plain_and_instanced(prepass prepass prepass)
add_plain_and_instanced(mirrored vertex-lit shade LAMPS MIRRORED)
add_plain_and_instanced(sunk vertex-lit shade SUNK)

add_plain_and_instanced(textured textured "texture.glsl;textured")
add_plain_and_instanced(textured-pixel textured "shadow.glsl;texture.glsl;textured" PER_PIXEL)
add_plain_and_instanced(textured-soft textured "shadow.glsl;texture.glsl;textured" PER_PIXEL SOFT)
add_plain_and_instanced(textured-distant textured "texture.glsl;textured" FADING)
add_plain_and_instanced(textured-depth cut-depth "texture.glsl;cut-depth")
add_plain_and_instanced(textured-prepass prepass "texture.glsl;prepass" TEXTURED)
add_plain_and_instanced(textured-mirrored textured "texture.glsl;textured" MIRRORED)
add_plain_and_instanced(textured-sunk textured "texture.glsl;textured" SUNK)

add_variant(sky sky shade)
add_variant(mirrored-sky sky shade MIRRORED_SKY)
add_variant(sea-instanced sea sea INSTANCED)
add_variant(glassy-sea-instanced sea sea INSTANCED GLASSY)
add_variant(blob-instanced blob shade INSTANCED)
add_variant(halo-instanced halo halo INSTANCED)

add_variant(ambient cover "effects.glsl;ambient")
add_variant(ambient-blur cover "effects.glsl;ambient-blur")
add_variant(darken cover overlay)
add_variant(bloom-across cover "effects.glsl;bloom" ACROSS)
add_variant(bloom-down cover "effects.glsl;bloom")
add_variant(bloom cover overlay)
qt_add_resources(resources shaders BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${shaders})
