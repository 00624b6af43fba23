// How much of the sky each point sees, from the points round it in the prepass. Green and blue pass
// its distance on to the blur.
VARYING vec2 uv;

const int kSamples = 8;
const float kRadius = 1.1; // Metres.
const float kDarkest = 0.55;

// `ray` goes from a texel to the direction of its middle: a factor, and then what is added.
vec3 pointAt(vec2 texel, vec4 ray)
{
    float ahead = aheadIn(texelFetch(source, ivec2(texel), 0));
    return vec3(texel * ray.xy + ray.zw, -1.0) * (ahead > 0.0 ? ahead : 1000.0);
}

// To whichever neighbour is more nearly on the same surface. At an edge, one is the point itself.
vec3 tangentAt(vec3 before, vec3 point, vec3 after)
{
    vec3 forth = after - point;
    vec3 back = point - before;
    return after != point && (before == point || abs(forth.z) < abs(back.z)) ? forth : back;
}

void MAIN()
{
    vec2 size = vec2(textureSize(source, 0));
    vec2 last = size - 1.0;
    vec2 tangents = viewTangents;
    vec4 ray = vec4(2.0 * tangents / size, tangents / size - tangents);
    vec2 texel = floor(gl_FragCoord.xy);
    vec4 found = texelFetch(source, ivec2(texel), 0);
    vec3 point = pointAt(texel, ray);
    vec2 low = max(texel - 1.0, 0.0);
    vec2 high = min(texel + 1.0, last);
    vec3 normal = normalize(cross(
        tangentAt(pointAt(vec2(low.x, texel.y), ray), point, pointAt(vec2(high.x, texel.y), ray)),
        tangentAt(pointAt(vec2(texel.x, low.y), ray), point, pointAt(vec2(texel.x, high.y), ray))));

    // The pattern repeats every four texels, and the blur takes the mean of just that many.
    ivec2 within = ivec2(texel) & 3;
    float turn = float((within.x * 4 + within.y) * 7 & 15) / 16.0;
    vec2 turned = vec2(wave(turn + 0.25), wave(turn));
    float reach = min(kRadius / (-point.z * tangents.y), 0.22) * 0.5 * size.y;
    float hidden = 0.0;
    for (int index = 0; index < kSamples; ++index) {
        float angle = float(index) * 2.4;
        vec2 way = turned * cos(angle) + vec2(-turned.y, turned.x) * sin(angle);
        vec2 offset = way * (1.0 + reach * (float(index) + turn) / float(kSamples));
        vec3 toOther = pointAt(clamp(floor(texel + offset + 0.5), vec2(0.0), last), ray) - point;
        float squared = dot(toOther, toOther) + 0.0001;
        // Gentle bends, as between the facets of the ground, stay as they are.
        float rise = max(dot(normal, toOther) * inversesqrt(squared) - 0.15, 0.0);
        hidden += rise * max(1.0 - squared / (2.0 * kRadius * kRadius), 0.0);
    }
    float glowing = min(dot(glowIn(found), vec3(4.0 * kBrightest)), 1.0);
    float dark = min(hidden * 2.0 / float(kSamples), 1.0) * effectAt(aheadIn(found)) * (1.0 - glowing);
    FRAGCOLOR = vec4(mix(1.0, kDarkest, dark), found.rg, 1.0);
}
