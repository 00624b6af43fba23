// The glow of four texels of the prepass, in a form that can be filtered.
VARYING vec2 uv;

void MAIN()
{
    ivec2 first = min(2 * ivec2(gl_FragCoord.xy), textureSize(source, 0) - 2);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 4; ++index) {
        vec4 texel = texelFetch(source, first + ivec2(index & 1, index >> 1), 0);
        sum += glowIn(texel) * effectAt(aheadIn(texel));
    }
    FRAGCOLOR = vec4(sum / 4.0, 1.0);
}
