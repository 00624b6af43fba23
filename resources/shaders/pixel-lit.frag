VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
VARYING vec3 albedo;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;

void MAIN()
{
    vec3 light = inShade + fromSun * (1.0 - shadowAt(inShadowMap));
#ifdef LAMPS
    light += albedo * lightOfSlots(worldPosition, worldNormal);
#endif
    FRAGCOLOR = vec4(mix(toneMapped(light), haze.rgb, haze.a), 1.0);
}
