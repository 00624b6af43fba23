VARYING vec4 shade;

void MAIN()
{
    FRAGCOLOR = shade;
}
