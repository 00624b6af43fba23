VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
#ifdef LAMPS
VARYING vec3 albedo;
VARYING vec3 fromCamera;
VARYING vec4 apartA;
VARYING vec4 apartB;
VARYING vec4 facingA;
VARYING vec4 facingB;
VARYING flat vec4 rangesA;
VARYING flat vec4 rangesB;
VARYING flat vec4 coloursA;
VARYING flat vec4 coloursB;
#endif

void MAIN()
{
    vec3 light = inShade + fromSun * (1.0 - shadowAt(inShadowMap));
#ifdef LAMPS
    float squared = dot(fromCamera, fromCamera);
    light += albedo * (lightOfFour(apartA + squared, facingA, rangesA, coloursA)
                     + lightOfFour(apartB + squared, facingB, rangesB, coloursB));
#endif
    FRAGCOLOR = vec4(mix(toneMapped(light), haze.rgb, haze.a), 1.0);
}
