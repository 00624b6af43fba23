// Spreads the disc of core/view/SeaRenderer.cpp round the camera. Light, fog and the sun's path over the
// water change slowly, so they are worked out here.

VARYING vec4 place;  // In the shore field, then in metres.
VARYING vec4 haze;   // Fog and the sky's reflection together.
VARYING vec4 light;  // What white would look like, and the strength of the glint.
VARYING vec2 reach;  // How much the waves still show, and how opaque distance has made it.
// Uniforms, which a software renderer reads much sooner in this form.
VARYING flat vec4 shallowAndTime;
VARYING flat vec3 deepColour;
VARYING flat vec3 foamColour;
VARYING flat vec3 glintColour;
#ifdef GLASSY
VARYING vec4 onScreen; // x, y and w in OpenGL's clip space, and the share that is reflected.
#endif

void MAIN()
{
    vec4 data = INSTANCE_DATA;
    float radius = clamp(length(VERTEX.xz), data.x, data.y);
    vec2 at = CAMERA_POSITION.xz + normalize(VERTEX.xz) * radius;
    vec3 fromCamera = vec3(at.x, seaLevel, at.y) - CAMERA_POSITION;
    vec3 mirrored = normalize(vec3(fromCamera.x, abs(fromCamera.y), fromCamera.z));

    vec4 fog = fogAt(fromCamera);
    // Rounding can take a unit vector past 1, and a power of a negative number is undefined.
    float grazing = max(1.0 - mirrored.y, 0.0);
    float reflected = 0.3 * pow(grazing, 5.0);
#ifdef GLASSY
    // The reflection pass has the sky too.
    reflected *= 1.0 - reflects;
#endif
    float cover = mix(reflected, 1.0, fog.a);
    haze = vec4(mix(skyColour(mirrored) * reflected, fog.rgb, fog.a), 1.0 - cover);

    float glint = pow(max(dot(mirrored, toLight), 0.0), 14.0) * min(directLight.r * 3.0, 1.0);
    light = vec4(toneMapped(lightFromSky + directLight * max(toLight.y, 0.0)), glint * (1.0 - fog.a));
    float away = length(fromCamera);
    reach = vec2(1.0 / (1.0 + away * away / (900.0 + 500.0 * abs(fromCamera.y))),
                 smoothstep(15.0, 85.0, away));
    shallowAndTime = vec4(seaColours[0].rgb, seconds);
    deepColour = seaColours[1].rgb;
    foamColour = seaColours[2].rgb;
    glintColour = glowColour * 0.5 + 0.5;
    vec2 inWorld = at + renderOrigin.xz;
    place = vec4(inWorld * data.z + 0.5, inWorld);
    POSITION = VIEWPROJECTION_MATRIX * vec4(at.x, seaLevel, at.y, 1.0);
#ifdef GLASSY
    onScreen = vec4(POSITION.xyw * vec3(1.0, kClipUp, 1.0), reflects * (0.06 + 0.52 * pow(grazing, 4.0)));
#endif
}
