VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
VARYING vec3 albedo;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 mapping;
VARYING flat vec3 tile;

void MAIN()
{
    vec4 texel = texelOf(mapping.xy, tile);
#ifdef PANE
    float opacity = mapping.z * texel.a;
#else
    float opacity = mapping.z;
    if (texel.a < 0.5)
        discard;
#endif
#ifdef WATER_PASS
    if (beyondSurface(worldPosition.y - seaLevel))
        discard;
#endif
#ifdef PER_PIXEL
    vec3 light = inShade + fromSun * (1.0 - shadowAt(inShadowMap))
               + albedo * lightOfSlots(worldPosition, worldNormal);
#else
    vec3 light = inShade + fromSun;
#endif
    FRAGCOLOR = vec4(mix(toneMapped(light * texel.rgb * texel.rgb), haze.rgb, haze.a), opacity);
}
