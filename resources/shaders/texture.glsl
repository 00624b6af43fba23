// Reads a model's texture from the atlas of core/geometry/Atlas.h.

// `tile` is the left, top and side, which is negative if it is clamped and 0 for no texture.
vec4 texelOf(vec2 uv, vec3 tile)
{
    float pixels = max(abs(tile.z) * float(textureSize(atlas, 0).x), 1.0);
    vec2 across = dFdx(uv) * pixels;
    vec2 down = dFdy(uv) * pixels;
    float coarsest = max(log2(pixels) - 3.0, 0.0);
    float level = clamp(0.5 * log2(max(dot(across, across), dot(down, down)) + 1e-9), 0.0, coarsest);
    // Half a texel from the edge, the filter cannot reach the next tile.
    float margin = 0.5 * exp2(ceil(level)) / pixels;
    vec2 inside = clamp(tile.z < 0.0 ? uv : fract(uv), margin, 1.0 - margin);
    return tile.z == 0.0 ? vec4(1.0) : textureLod(atlas, tile.xy + inside * abs(tile.z), level);
}
