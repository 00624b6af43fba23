void MAIN()
{
    FRAGCOLOR = vec4(gl_FragCoord.z);
}
