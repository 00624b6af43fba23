// One triangle over the whole target.

VARYING vec2 uv;

void MAIN()
{
    uv = VERTEX.xy * 0.5 + 0.5;
    POSITION = vec4(VERTEX.xy, -1.0, 1.0);
}
