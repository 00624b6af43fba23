// The uniforms by name, the sky's colour and the tone map: what all materials must agree on.
// app/viewport/Uniforms.cpp fills the matrices.

#define toSun          skyValues[0].xyz
#define lampsLit       skyValues[0].w
#define zenithColour   skyValues[1].rgb
#define hourOfDay      skyValues[1].w
#define horizonColour  skyValues[2].rgb
#define fogDistance    skyValues[2].w
#define glowColour     skyValues[3].rgb
#define seconds        skyValues[3].w // Starts again every 600, so each period must divide that.

#define toLight        lightValues[0].xyz
#define shadowSize     lightValues[0].w
#define directLight    lightValues[1].rgb
#define detailDistance lightValues[1].w
#define lightFromSky   lightValues[2].rgb
#define coverScale     lightValues[2].w
#define lightFromBelow lightValues[3].rgb
#define shadowTexel    lightValues[3].w

#define fadeCentre     fadeValues[0].xy
#define fadeStart      fadeValues[0].z
#define fadeEnd        fadeValues[0].w
#define aloft          fadeValues[1].x
#define reflects       fadeValues[1].y // 1 if that pass was drawn, or else 0.
#define refracts       fadeValues[1].z
#define viewTangents   fadeValues[2].xy // From the middle of the picture to its edges.

// Close to a sine with a period of 1, and much cheaper on software renderers.
float wave(float phase)
{
    float saw = fract(phase) * 2.0 - 1.0;
    return 4.0 * saw * (abs(saw) - 1.0);
}

// Fog takes this colour too, which is why the two meet without a seam.
vec3 skyColour(vec3 direction)
{
    float low = 1.0 - max(direction.y, 0.0);
    float low2 = low * low;
    float sunward = max(dot(direction, toSun), 0.0);
    float sunward2 = sunward * sunward;
    vec3 colour = mix(zenithColour, horizonColour, low2 * low2);
    return mix(colour, glowColour, sunward2 * sunward2 * (0.15 + 0.65 * low2 * low2));
}

// Colour, and how much of it: a haze that is full at fogDistance.
vec4 fogAt(vec3 fromCamera)
{
    float reach = length(fromCamera);
    float share = min(reach / fogDistance, 1.0);
    float haze = 0.62 * share / (share + 0.42);
    return vec4(skyColour(fromCamera / reach), mix(haze, 1.0, smoothstep(0.55, 1.0, share)));
}

// From linear light to the screen. A gamma of 2 costs one square root.
vec3 toneMapped(vec3 light)
{
    return sqrt(1.08 * light * inversesqrt(1.0 + 0.4 * light * light));
}

// 1 up to the fade band, and 0 beyond it.
float presenceAt(vec3 position)
{
    return smoothstep(0.0, 1.0, (fadeEnd - distance(position.xz, fadeCentre)) / (fadeEnd - fadeStart));
}

// Each water pass draws one side of the sea's surface. They overlap a little, for the ripples.
#if defined(MIRRORED)
#define WATER_PASS
#define beyondSurface(y) ((y) < -0.05)
#elif defined(SUNK)
#define WATER_PASS
#define beyondSurface(y) ((y) > 0.05)
#endif

vec3 lightOfSlot(vec4 place, vec4 colour, vec3 position, vec3 normal)
{
    vec3 toLamp = place.xyz - position;
    float squared = dot(toLamp, toLamp) + 0.01;
    float reach = max(1.0 - squared * place.w, 0.0);
    // Some light wraps round, standing in for what would bounce off the ground.
    float facing = max(dot(normal, toLamp) * inversesqrt(squared) * 0.75 + 0.25, 0.0);
    return colour.rgb * (reach * reach * facing * 30.0 / (squared + 18.0));
}

// Written out, because a loop is slower on software renderers.
vec3 lightOfSlots(vec3 position, vec3 normal)
{
    return lightOfSlot(slotPlacesA[0], slotColoursA[0], position, normal)
         + lightOfSlot(slotPlacesA[1], slotColoursA[1], position, normal)
         + lightOfSlot(slotPlacesA[2], slotColoursA[2], position, normal)
         + lightOfSlot(slotPlacesA[3], slotColoursA[3], position, normal)
         + lightOfSlot(slotPlacesB[0], slotColoursB[0], position, normal)
         + lightOfSlot(slotPlacesB[1], slotColoursB[1], position, normal)
         + lightOfSlot(slotPlacesB[2], slotColoursB[2], position, normal)
         + lightOfSlot(slotPlacesB[3], slotColoursB[3], position, normal);
}
