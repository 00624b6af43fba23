// The mean of four texels by four, without those on another surface.

VARYING vec2 uv;

void MAIN()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float ahead = texelAt(distances, texel).a;
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; ++y) {
        for (int x = -2; x < 2; ++x) {
            float apart = abs(texelAt(distances, texel + ivec2(x, y)).a - ahead);
            sum += vec2(texelAt(source, texel + ivec2(x, y)).r, 1.0) * step(apart, ahead * 0.06);
        }
    }
    FRAGCOLOR = vec4(vec3(sum.x / sum.y), 1.0);
}
