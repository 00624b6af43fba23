// A quad of core/view/QuadBatch.h. Its instance holds the four corners, and an alpha for each.

VARYING vec4 shade;
VARYING vec2 fromMiddle;

void MAIN()
{
    int index = int(VERTEX.y > 0.5 ? 3.0 - VERTEX.x : VERTEX.x);
    vec4 chosen = vec4(equal(ivec4(index), ivec4(0, 1, 2, 3)));
    float isRound = step(1.5, INSTANCE_COLOR.a);
    shade = vec4(INSTANCE_COLOR.rgb, INSTANCE_COLOR.a - 2.0 * isRound) * dot(INSTANCE_DATA, chosen);
    fromMiddle = (VERTEX.xy * 2.0 - 1.0) * isRound;
    POSITION = VIEWPROJECTION_MATRIX * vec4((INSTANCE_MODEL_MATRIX * chosen).xyz - renderOrigin, 1.0);
}
