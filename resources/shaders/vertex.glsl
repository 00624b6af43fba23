// Unpacks the Vertex of core/geometry/Mesh.h, and places it in the world.

// A tag's low three bits are a Finish, and the rest its sway.
const int kWindow = 1;
const int kLamp = 2;
const int kIndoor = 3;
const int kIndoorLamp = 4;
const int kFirstDye = 5;
const int kStandIn = 7;

struct Corner {
    vec3 position;
    vec3 normal;
    vec3 colour; // As a screen shows it.
    vec3 glow;   // What it emits, if it is a lamp.
    int tag;
};

vec3 unpackedColour(float bits)
{
    return vec3((ivec3(int(bits)) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

Corner unpacked(vec3 position, vec2 bits)
{
    ivec4 rest = (ivec4(int(bits.y)) >> ivec4(12, 6, 0, 18)) & 63;
    ivec3 levels = (ivec3(int(abs(bits.x))) >> ivec3(16, 8, 0)) & 255;
    vec3 colour = vec3(levels) / 255.0;
    vec3 glow = bits.x < 0.0 ? vec3(levels & 15) / 15.0 : colour;
    return Corner(position, vec3(rest.xyz - 31) / 31.0, colour, glow, rest.w);
}

// An instance with a range shrinks into the ground over the last quarter of it.
Corner instanced(Corner corner, mat4 transform, vec4 tint, vec4 data)
{
    vec3 anchor = transform[3].xyz - renderOrigin;
    float left = 1.0 - distance(anchor.xz, fadeCentre) / max(data.x * coverScale, 0.001);
    float size = data.x > 0.0 ? clamp(left * 4.0, 0.0, 1.0) : 1.0;
    int dye = (corner.tag & 7) - kFirstDye;
    float dyeBits = dye < 0 ? 16777215.0 : dye == 0 ? data.y : dye == 1 ? data.z : data.w;
    int indoorTag = corner.tag == kLamp || corner.tag == kIndoorLamp ? kIndoorLamp : kIndoor;
    return Corner(anchor + mat3(transform) * (corner.position * size),
                  normalize(mat3(transform) * corner.normal),
                  corner.colour * tint.rgb * unpackedColour(dyeBits), corner.glow * tint.rgb,
                  data.x < 0.0 ? indoorTag : corner.tag);
}

// Gusts roll across the land from the west. Afterwards the tag is the Finish alone.
Corner blown(Corner corner)
{
    int sway = corner.tag >> 3;
    float gust = wave(seconds * 0.3 - dot(corner.position.xz + renderOrigin.xz, vec2(0.06, 0.035)));
    float sunk = max(presenceAt(corner.position), 1.0 - aloft);
    corner.position += sway == kStandIn ? vec3(0.0, -24.0 * sunk, 0.0)
                                        : vec3(0.045, 0.0, 0.02) * gust * float(sway);
    corner.tag &= 7;
    return corner;
}

#ifdef SKINNED
// The three rows of a joint's matrix lie side by side in the table.
mat3x4 jointAt(int joint)
{
    int across = textureSize(jointTable, 0).x / 3;
    ivec2 at = ivec2(joint % across * 3, joint / across);
    return mat3x4(texelFetch(jointTable, at, 0), texelFetch(jointTable, at + ivec2(1, 0), 0),
                  texelFetch(jointTable, at + ivec2(2, 0), 0));
}

// Unpacks the Influences of core/geometry/Mesh.h.
Corner skinned(Corner corner, vec3 influences, float firstJoint)
{
    ivec3 bits = ivec3(influences);
    ivec4 joints = int(firstJoint) + ((bits.xxyy >> ivec4(0, 12, 0, 12)) & 4095);
    vec3 weights = vec3((bits.zzz >> ivec3(0, 8, 16)) & 255) / 255.0;
    mat3x4 blend = jointAt(joints.x) * (1.0 - weights.x - weights.y - weights.z) +
                   jointAt(joints.y) * weights.x + jointAt(joints.z) * weights.y +
                   jointAt(joints.w) * weights.z;
    corner.position = vec4(corner.position, 1.0) * blend;
    // A joint may have no size, and a normal needs a length.
    corner.normal = vec4(corner.normal, 0.0) * blend + vec3(0.0, 1e-12, 0.0);
    return corner;
}
#endif

// Quick3D's inputs exist only inside the entry point, so this cannot be a function.
#if defined(PANE)
// A triangle of core/view/PaneBatch.h. Its instance holds the three corners, of which VERTEX picks one.
#define THIS_CORNER unpacked(mat3(INSTANCE_MODEL_MATRIX) * VERTEX - renderOrigin, INSTANCE_DATA.zw)
#elif defined(SKINNED)
#define THIS_CORNER instanced(skinned(unpacked(VERTEX, UV0), TANGENT, INSTANCE_DATA.y), INSTANCE_MODEL_MATRIX, INSTANCE_COLOR, INSTANCE_DATA)
#elif defined(INSTANCED)
#define THIS_CORNER blown(instanced(unpacked(VERTEX, UV0), INSTANCE_MODEL_MATRIX, INSTANCE_COLOR, INSTANCE_DATA))
#else
#define THIS_CORNER blown(unpacked(VERTEX + MODEL_MATRIX[3].xyz, UV0))
#endif

// Below 1 for a copy that is in the way of the camera.
#ifdef INSTANCED
#define OPACITY INSTANCE_COLOR.a
#else
#define OPACITY 1.0
#endif

bool indoors(Corner corner)
{
    return corner.tag == kIndoor || corner.tag == kIndoorLamp;
}

vec3 ambientLight(Corner corner)
{
    vec3 inside = vec3(0.2, 0.175, 0.16) * (1.0 + dot(corner.normal, vec3(0.14, 0.25, 0.07)));
    return indoors(corner) ? inside : mix(lightFromBelow, lightFromSky, corner.normal.y * 0.5 + 0.5);
}

vec3 sunlight(Corner corner)
{
    return directLight * (indoors(corner) ? 0.0 : max(dot(corner.normal, toLight), 0.0));
}

// Windows and lamps shine whether or not they hold a slot.
vec3 emitted(Corner corner)
{
    float lamp = corner.tag == kIndoorLamp ? 1.0 : corner.tag == kLamp ? lampsLit : 0.0;
    return corner.tag == kWindow ? lampsLit * vec3(1.25, 0.66, 0.2)
                                 : corner.glow * corner.glow * kBrightest * lamp;
}

// Where the camera sees a point.
vec3 imageOf(vec3 position)
{
#ifdef MIRRORED
    position.y = 2.0 * seaLevel - position.y;
#endif
    return position;
}

vec4 seenFromSun(Corner corner)
{
    vec4 place = sunMatrix * vec4(corner.position, 1.0);
    // What is nearer to the sun than the map's front still casts.
    return clipOf(vec4(place.xy, max(place.z, -1.0), place.w));
}

// Where to look, and how much of the shadow is left this far from the camera.
vec4 placeInShadowMap(Corner corner, vec3 camera)
{
    // Looking up a point just off the surface keeps it from shadowing itself.
#ifdef SOFT
    const float kTexelsOff = 2.3;
#else
    const float kTexelsOff = 1.3;
#endif
    vec3 lookedUp = corner.position + (corner.normal * kTexelsOff + toLight * 0.6) * shadowTexel;
    vec3 place = (sunMatrix * vec4(lookedUp, 1.0)).xyz;
    float fromEdge = (1.0 - max(abs(place.x), abs(place.y))) * 8.0;
    // Shadows are gone by the distance at which the cheaper materials take over.
    float fromEnd = (1.0 - distance(corner.position, camera) / detailDistance) * 5.0;
    return vec4(uvOf(place.xy), place.z * 0.5 + 0.5, min(fromEdge, fromEnd));
}
