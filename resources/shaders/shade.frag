VARYING vec4 shade;

void MAIN()
{
#ifdef WATER_PASS
    if (beyondSurface(shade.a))
        discard;
    FRAGCOLOR = vec4(shade.rgb, 1.0);
#else
    FRAGCOLOR = shade;
#endif
}
