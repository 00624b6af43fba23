VARYING vec2 mapping;
VARYING flat vec3 tile;

void MAIN()
{
    if (texelOf(mapping, tile).a < 0.5)
        discard;
    FRAGCOLOR = vec4(1.0);
}
