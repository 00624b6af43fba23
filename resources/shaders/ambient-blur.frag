// Half of a blur: the mean of four texels in a line, without those on another surface.
VARYING vec2 uv;

#ifdef ACROSS
const ivec2 kAlong = ivec2(1, 0);
#else
const ivec2 kAlong = ivec2(0, 1);
#endif

void MAIN()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(source, 0) - 1;
    vec4 own = texelFetch(source, texel, 0);
    float ahead = own.g + own.b / 256.0;
    vec2 sum = vec2(own.r, 1.0);
    for (int index = 0; index < 3; ++index) {
        ivec2 at = texel + kAlong * (index < 2 ? index - 2 : 1);
        vec4 other = texelFetch(source, clamp(at, ivec2(0), last), 0);
        sum += vec2(other.r, 1.0) * step(abs(other.g + other.b / 256.0 - ahead), ahead * 0.06);
    }
#ifdef ACROSS
    FRAGCOLOR = vec4(sum.x / sum.y, own.gb, 1.0);
#else
    FRAGCOLOR = vec4(vec3(sum.x / sum.y), 1.0);
#endif
}
