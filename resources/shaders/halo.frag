VARYING vec4 shade;
VARYING float middle;

void MAIN()
{
    FRAGCOLOR = vec4(shade.rgb, shade.a * middle * middle * middle);
}
