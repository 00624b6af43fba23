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
    // Rounded differently in each of the four texels that glow.frag takes together.
    float rounding = dot(fract(gl_FragCoord.xy * 0.5), vec2(1.0, 0.5)) - 0.25;
    FRAGCOLOR = prepassTexel(found.a, found.rgb + rounding);
}
