// One triangle over the whole target.

VARYING vec2 uv;

void MAIN()
{
    uv = uvOf(VERTEX.xy);
    POSITION = clipOf(vec4(VERTEX.xy, -1.0, 1.0));
}
