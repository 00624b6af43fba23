// Reads the sun's shadow map. `place` is from placeInShadowMap.

#define depthAt(x, y) texelFetch(shadowMap, first + ivec2(x, y), 0).r

#ifdef SOFT
#define rowAt(y) dot(across, step(vec4(depthAt(0, y), depthAt(1, y), depthAt(2, y), depthAt(3, y)), vec4(place.z)))

// The weights of a cubic B-spline. They change smoothly, so an edge never crawls.
vec4 spline(float t)
{
    float u = 1.0 - t;
    return vec4(u * u * u, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + u * u * (3.0 * u - 6.0), t * t * t) / 6.0;
}

float hiddenAt(vec4 place)
{
    vec2 texel = clamp(place.xy * shadowSize - 1.5, 0.0, shadowSize - 3.001);
    ivec2 first = ivec2(texel);
    vec4 across = spline(fract(texel.x));
    return dot(spline(fract(texel.y)), vec4(rowAt(0), rowAt(1), rowAt(2), rowAt(3)));
}
#else
// Blended between the four nearest texels.
float hiddenAt(vec4 place)
{
    vec2 texel = clamp(place.xy * shadowSize - 0.5, 0.0, shadowSize - 1.001);
    ivec2 first = ivec2(texel);
    vec4 hidden = step(vec4(depthAt(0, 0), depthAt(1, 0), depthAt(0, 1), depthAt(1, 1)), vec4(place.z));
    vec2 share = fract(texel);
    vec2 rows = mix(hidden.xz, hidden.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}
#endif

// The share in shadow.
float shadowAt(vec4 place)
{
    vec2 fromMiddle = abs(place.xy - 0.5);
    float fromEdge = (0.5 - max(fromMiddle.x, fromMiddle.y)) * 16.0;
    return hiddenAt(place) * clamp(min(fromEdge, place.w), 0.0, 1.0);
}
