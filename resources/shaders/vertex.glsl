// Unpacks the Vertex of core/geometry/Mesh.h, and places it in the world.

struct Corner {
    vec3 position;
    vec3 normal;
    vec3 colour; // As a screen shows it.
    int tag;
};

Corner unpacked(vec3 position, vec2 bits)
{
    ivec3 colour = (ivec3(int(bits.x)) >> ivec3(16, 8, 0)) & 255;
    ivec4 rest = (ivec4(int(bits.y)) >> ivec4(12, 6, 0, 18)) & 63;
    return Corner(position, vec3(rest.xyz - 31) / 31.0, vec3(colour) / 255.0, rest.w);
}

// An instance with a range shrinks into the ground over the last quarter of it.
Corner instanced(Corner corner, mat4 transform, vec4 tint, float range)
{
    float left = 1.0 - distance(transform[3].xz, fadeCentre) / max(range * coverScale, 0.001);
    float size = range > 0.0 ? clamp(left * 4.0, 0.0, 1.0) : 1.0;
    return Corner((transform * vec4(corner.position * size, 1.0)).xyz,
                  normalize(mat3(transform) * corner.normal), corner.colour * tint.rgb, corner.tag);
}

// Quick3D's inputs exist only inside the entry point, so this cannot be a function.
#ifdef INSTANCED
#define THIS_CORNER instanced(unpacked(VERTEX, UV0), INSTANCE_MODEL_MATRIX, INSTANCE_COLOR, INSTANCE_DATA.x)
#else
#define THIS_CORNER unpacked(VERTEX, UV0)
#endif

vec3 ambientLight(vec3 normal)
{
    return mix(lightFromBelow, lightFromSky, normal.y * 0.5 + 0.5);
}

vec3 sunlight(vec3 normal)
{
    return directLight * max(dot(normal, toLight), 0.0);
}

// Windows and lamps shine after dusk whether or not they hold a slot. Tags are Glow's values.
vec3 emitted(Corner corner)
{
    vec3 window = vec3(1.25, 0.66, 0.2);
    vec3 lamp = corner.colour * corner.colour * 2.2;
    return lampsLit * (corner.tag == 1 ? window : corner.tag == 2 ? lamp : vec3(0.0));
}
