// The material's blending does the work.

VARYING vec2 uv;

void MAIN()
{
    FRAGCOLOR = texture(source, uv);
}
