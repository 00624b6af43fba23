// The uniforms by name, the sky's colour and the tone map: what all materials must agree on.
// app/viewport/Uniforms.cpp fills the matrices. Positions count from renderOrigin, near the camera.

#define toSun          skyValues[0].xyz
#define lampsLit       skyValues[0].w
#define zenithColour   skyValues[1].rgb
#define hourOfDay      skyValues[1].w
#define horizonColour  skyValues[2].rgb
#define fogDistance    skyValues[2].w
#define glowColour     skyValues[3].rgb
#define seconds        skyValues[3].w // Starts again every 600, so each period must divide that.

#define toLight        lightValues[0].xyz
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
#define slotColoursA   fadeValues[2]
#define slotColoursB   fadeValues[3]
#define seaLevel       (-renderOrigin.y)
#define viewTangents   vec2(lightValues[0].w, fadeValues[1].w) // From the middle of the picture to its edges.

const float kBrightest = 2.2; // What a white lamp emits.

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
    float reach = max(length(fromCamera), 0.001);
    float share = min(reach / fogDistance, 1.0);
    float haze = 0.62 * share / (share + 0.42);
    return vec4(skyColour(fromCamera / reach), mix(haze, 1.0, smoothstep(0.55, 1.0, share)));
}

// From linear light to the screen. A cubic rounds off the highlights, and a gamma of 2 costs one root.
vec3 toneMapped(vec3 light)
{
    light = clamp(light, 0.0, 1.6);
    return sqrt(light * (1.08 - light * (0.05 + 0.113 * light)));
}

// 1 up to the fade band, and 0 beyond it.
float presenceAt(vec3 position)
{
    return smoothstep(0.0, 1.0, (fadeEnd - distance(position.xz, fadeCentre)) / (fadeEnd - fadeStart));
}

// Each water pass draws one side of the sea's surface. They overlap a little, for the ripples.
#if defined(MIRRORED)
#define WATER_PASS
#define beyondSurface(aboveSea) ((aboveSea) < -0.05)
#elif defined(UNDERWATER)
#define WATER_PASS
#define beyondSurface(aboveSea) ((aboveSea) > 0.05)
#endif

// A matrix holds four slots: their x, y and z, and one over the square of their range.
vec4 squaresTo(mat4 slots, vec3 position)
{
    vec4 x = slots[0] - position.x;
    vec4 y = slots[1] - position.y;
    vec4 z = slots[2] - position.z;
    return x * x + y * y + z * z + 0.02;
}

vec4 aheadOf(mat4 slots, vec3 position, vec3 normal)
{
    return 0.75 * (mat3x4(slots) * normal - dot(position, normal));
}

// How much of each lamp's light falls on a surface. `reach` is 0 at the end of its range.
vec4 sharesOfFour(vec4 squared, vec4 ahead, vec4 reach)
{
    // Some light wraps round, standing in for what would bounce off the ground.
    vec4 apart = sqrt(max(squared, 0.01));
    reach = max(reach, 0.0);
    return reach * reach * max(ahead + 0.25 * apart, 0.0) / (apart * (squared + 18.0));
}

// A column each of red, green and blue, from four colours as 0xRRGGBB. Those are as a screen shows
// them, and halved to leave room for a lamp's strength.
mat3x4 strengthsOf(vec4 colours)
{
    ivec4 bits = ivec4(colours);
    mat3x4 roots = mat3x4(vec4(bits >> 16), vec4(bits >> 8 & 255), vec4(bits & 255));
    return matrixCompMult(roots, roots) * (120.0 / 65025.0);
}

vec3 lightOfFour(mat4 slots, vec4 colours, vec3 position, vec3 normal)
{
    vec4 squared = squaresTo(slots, position);
    return sharesOfFour(squared, aheadOf(slots, position, normal), 1.0 - squared * slots[3]) * strengthsOf(colours);
}

vec3 lightOfSlots(vec3 position, vec3 normal)
{
    return lightOfFour(slotsA, slotColoursA, position, normal) + lightOfFour(slotsB, slotColoursB, position, normal);
}
