// Reads a model's texture from the atlas of core/geometry/Atlas.h.

// `tile` is the left, top and side, which is 0 for no texture. Twice the wrap of each axis is added to
// the first two: 0 repeats, 1 clamps and 2 mirrors.
vec4 texelOf(vec2 uv, vec3 tile)
{
    float pixels = max(tile.z * float(textureSize(atlas, 0).x), 1.0);
    vec2 across = dFdx(uv) * pixels;
    vec2 down = dFdy(uv) * pixels;
    float coarsest = max(log2(pixels) - 3.0, 0.0);
    float level = clamp(0.5 * log2(max(dot(across, across), dot(down, down)) + 1e-9), 0.0, coarsest);
    // Half a texel from the edge, the filter cannot reach the next tile.
    float margin = 0.5 * exp2(ceil(level)) / pixels;
    vec2 wrap = floor(tile.xy * 0.5 + 0.25);
    vec2 wrapped = mix(fract(uv), uv, equal(wrap, vec2(1.0)));
    wrapped = mix(wrapped, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wrap, vec2(2.0)));
    vec2 at = tile.xy - 2.0 * wrap + clamp(wrapped, margin, 1.0 - margin) * tile.z;
    return tile.z == 0.0 ? vec4(1.0) : textureLod(atlas, at, level);
}
