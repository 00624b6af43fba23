VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
VARYING vec3 albedo;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;

// The share in shadow, blended between the four nearest texels.
float shadowAt(vec3 place)
{
    vec2 texel = clamp(place.xy * shadowSize - 0.5, 0.0, shadowSize - 1.001);
    ivec2 first = ivec2(texel);
    vec4 hidden = step(vec4(texelFetch(shadowMap, first, 0).r,
                            texelFetch(shadowMap, first + ivec2(1, 0), 0).r,
                            texelFetch(shadowMap, first + ivec2(0, 1), 0).r,
                            texelFetch(shadowMap, first + ivec2(1, 1), 0).r), vec4(place.z));
    vec2 share = fract(texel);
    vec2 rows = mix(hidden.xz, hidden.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

void MAIN()
{
    vec2 fromMiddle = abs(inShadowMap.xy - 0.5);
    float fromEdge = (0.5 - max(fromMiddle.x, fromMiddle.y)) * 16.0;
    float shadow = shadowAt(inShadowMap.xyz) * clamp(min(fromEdge, inShadowMap.w), 0.0, 1.0);
    vec3 light = inShade + fromSun * (1.0 - shadow);
#ifdef LAMPS
    light += albedo * lightOfSlots(worldPosition, worldNormal);
#endif
    FRAGCOLOR = vec4(mix(toneMapped(light), haze.rgb, haze.a), 1.0);
}
