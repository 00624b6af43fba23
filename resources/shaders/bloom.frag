// Half of a blur: a narrow bell on a wide one. Its width is a share of the picture's height.

VARYING vec2 uv;

const int kReach = 8;

void MAIN()
{
#ifdef ACROSS
    vec2 stride = vec2(viewTangents.y / viewTangents.x, 0.0) / 180.0;
#else
    vec2 stride = vec2(0.0, 1.0) / 180.0;
#endif
    vec4 sum = vec4(0.0);
    for (int index = -kReach; index <= kReach; ++index) {
        float squared = float(index * index);
        vec4 found = texture(source, uv + stride * float(index));
        sum += vec4(found.rgb, 1.0) * (exp(-squared / 5.0) + 0.6 * exp(-squared / 26.0));
    }
    vec3 glow = sum.rgb / sum.a;
#ifndef ACROSS
    glow *= kBrightest;
    glow = 0.7 * glow / (1.0 + glow);
#endif
    FRAGCOLOR = vec4(glow, 1.0);
}
