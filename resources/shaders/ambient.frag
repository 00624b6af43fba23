// How much of the sky each point sees, from the points round it in the prepass.

VARYING vec2 uv;

const int kSamples = 8;
const float kRadius = 1.1; // Metres.
const float kDarkest = 0.55;

vec3 pointAt(ivec2 texel)
{
    float ahead = texelAt(source, texel).a;
    vec2 onScreen = (vec2(texel) + 0.5) / vec2(textureSize(source, 0)) * 2.0 - 1.0;
    return vec3(onScreen * viewTangents, -1.0) * (ahead > 0.0 ? ahead : 1000.0);
}

// To whichever neighbour is more nearly on the same surface.
vec3 tangentAt(ivec2 texel, vec3 point, ivec2 towards)
{
    vec3 forth = pointAt(texel + towards) - point;
    vec3 back = point - pointAt(texel - towards);
    ivec2 size = textureSize(source, 0);
    bool atFirst = any(lessThan(texel - towards, ivec2(0)));
    bool atLast = any(greaterThanEqual(texel + towards, size));
    return !atLast && (atFirst || abs(forth.z) < abs(back.z)) ? forth : back;
}

void MAIN()
{
    ivec2 size = textureSize(source, 0);
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 found = texelAt(source, texel);
    vec3 point = pointAt(texel);
    vec3 normal = normalize(cross(tangentAt(texel, point, ivec2(1, 0)), tangentAt(texel, point, ivec2(0, 1))));

    // The pattern repeats every four texels, and the blur takes the mean of just that many.
    float turn = float(((texel.x & 3) * 4 + (texel.y & 3)) * 7 & 15) / 16.0;
    float reach = min(kRadius / (-point.z * viewTangents.y), 0.22) * 0.5 * float(size.y);
    float hidden = 0.0;
    for (int index = 0; index < kSamples; ++index) {
        float angle = float(index) * 2.4 + turn * 6.283;
        vec2 offset = vec2(cos(angle), sin(angle)) * (1.0 + reach * (float(index) + turn) / float(kSamples));
        vec3 toOther = pointAt(clamp(texel + ivec2(round(offset)), ivec2(0), size - 1)) - point;
        float squared = dot(toOther, toOther) + 0.0001;
        // Gentle bends, as between the facets of the ground, stay as they are.
        float rise = max(dot(normal, toOther) * inversesqrt(squared) - 0.15, 0.0);
        hidden += rise * max(1.0 - squared / (2.0 * kRadius * kRadius), 0.0);
    }
    float glowing = min(dot(found.rgb, vec3(4.0)), 1.0);
    float dark = min(hidden * 2.0 / float(kSamples), 1.0) * effectAt(found.a) * (1.0 - glowing);
    FRAGCOLOR = vec4(mix(1.0, kDarkest, dark));
}
