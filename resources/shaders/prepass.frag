VARYING vec4 found;
#ifdef TEXTURED
VARYING vec2 mapping;
VARYING flat vec3 tile;
#endif

void MAIN()
{
#ifdef TEXTURED
    if (texelOf(mapping, tile).a < 0.5)
        discard;
#endif
    FRAGCOLOR = found;
}
