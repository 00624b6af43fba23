VARYING vec4 shade; // Its colour is already multiplied by its alpha.
VARYING vec2 fromMiddle;

void MAIN()
{
    float middle = max(1.0 - dot(fromMiddle, fromMiddle), 0.0);
    vec4 laid = shade * middle * middle;
    FRAGCOLOR = laid / max(laid.a, 1.0);
}
