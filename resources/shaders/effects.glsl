// What the prepass holds, and how far its effects reach.

const float kEffectsReach = 120.0; // As in core/view/PostEffects.cpp.
const float kFarthest = 128.0;


// A texel has 20 bits of distance ahead, and 4 each of the root of red, green and blue glow. A
// software renderer reads these 32 bits much sooner than four floats. Where there is nothing, all are 0.
vec4 prepassTexel(float ahead, vec3 glowLevels)
{
    int bits = int(min(ahead / kFarthest, 0.999) * 1048576.0);
    ivec3 glow = ivec3(glowLevels);
    return vec4(bits >> 12, bits >> 4 & 255, (bits & 15) << 4 | glow.r, glow.g << 4 | glow.b) / 255.0;
}

// The red glow adds less than a step of the distance.
float aheadIn(vec4 texel)
{
    return dot(texel.rgb, vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0) * (kFarthest * 255.0 / 256.0));
}

// Over kBrightest.
vec3 glowIn(vec4 texel)
{
    ivec2 bits = ivec2(texel.ba * 255.0 + 0.5);
    vec3 root = vec3(bits.x & 15, bits.y >> 4, bits.y & 15) / 15.0;
    return root * root;
}

// 1 near by, and 0 at the reach.
float effectAt(float ahead)
{
    return ahead > 0.0 ? clamp((kEffectsReach - ahead) / 50.0, 0.0, 1.0) : 0.0;
}
