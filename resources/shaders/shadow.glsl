// The share in shadow, blended between the four nearest texels. `place` is from placeInShadowMap.
float shadowAt(vec4 place)
{
    vec2 texel = clamp(place.xy * shadowSize - 0.5, 0.0, shadowSize - 1.001);
    ivec2 first = ivec2(texel);
    vec4 hidden = step(vec4(texelFetch(shadowMap, first, 0).r,
                            texelFetch(shadowMap, first + ivec2(1, 0), 0).r,
                            texelFetch(shadowMap, first + ivec2(0, 1), 0).r,
                            texelFetch(shadowMap, first + ivec2(1, 1), 0).r), vec4(place.z));
    vec2 share = fract(texel);
    vec2 rows = mix(hidden.xz, hidden.yw, share.x);
    vec2 fromMiddle = abs(place.xy - 0.5);
    float fromEdge = (0.5 - max(fromMiddle.x, fromMiddle.y)) * 16.0;
    return mix(rows.x, rows.y, share.y) * clamp(min(fromEdge, place.w), 0.0, 1.0);
}
