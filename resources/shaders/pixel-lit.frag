VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
#ifdef LAMPS
VARYING vec3 fromLamps;
VARYING vec3 fromCamera;
VARYING vec4 apartA;
VARYING vec4 apartB;
VARYING vec4 facingA;
VARYING vec4 facingB;
VARYING flat vec4 fallsA;
VARYING flat vec4 fallsB;
VARYING flat vec4 peaksA;
VARYING flat vec4 peaksB;
#endif

void MAIN()
{
    vec3 light = inShade + fromSun * (1.0 - shadowAt(inShadowMap));
#ifdef LAMPS
    float squared = dot(fromCamera, fromCamera);
    vec4 squaresA = apartA + squared;
    vec4 squaresB = apartB + squared;
    vec4 shares = sharesOfFour(squaresA, facingA, peaksA - squaresA * fallsA)
                + sharesOfFour(squaresB, facingB, peaksB - squaresB * fallsB);
    light += fromLamps * dot(shares, vec4(1.0));
#endif
    FRAGCOLOR = vec4(mix(toneMapped(light), haze.rgb, haze.a), 1.0);
}
