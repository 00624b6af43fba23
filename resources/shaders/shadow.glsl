// Reads the sun's shadow map. `place` is from placeInShadowMap.

// Whether each of the four texels round a corner of the grid hides the point, row by row.
vec4 hiddenRound(vec2 corner, float side, float depth)
{
#ifdef NO_GATHER
    // Plain OpenGL 3.3. On llvmpipe these make a frame with soft shadows 15% longer.
    vec2 at = (corner - 0.5) / side;
    vec4 four = vec4(textureLod(shadowMap, at, 0.0).r,
                     textureLodOffset(shadowMap, at, 0.0, ivec2(1, 0)).r,
                     textureLodOffset(shadowMap, at, 0.0, ivec2(0, 1)).r,
                     textureLodOffset(shadowMap, at, 0.0, ivec2(1, 1)).r);
#else
    vec4 four = textureGather(shadowMap, corner / side).wzxy;
#endif
    return step(four, vec4(depth));
}

float blended(vec4 hidden, vec2 across, vec2 down)
{
    return dot(hidden, vec4(across * down.x, across * down.y));
}

// The weights of a cubic B-spline. They change smoothly, so an edge never crawls.
vec4 spline(float t)
{
    float u = 1.0 - t;
    return vec4(u * u * u, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + u * u * (3.0 * u - 6.0), t * t * t) / 6.0;
}

// The share in shadow: of the 4 nearest texels, or of 16 for a soft edge.
float shadowAt(vec4 place)
{
    float side = float(textureSize(shadowMap, 0).x);
    vec2 texel = place.xy * side + 0.5;
    vec2 corner = floor(texel);
    vec2 share = texel - corner;
#ifdef SOFT
    vec4 across = spline(share.x);
    vec4 down = spline(share.y);
    float hidden = blended(hiddenRound(corner + vec2(-1.0, -1.0), side, place.z), across.xy, down.xy)
                 + blended(hiddenRound(corner + vec2(1.0, -1.0), side, place.z), across.zw, down.xy)
                 + blended(hiddenRound(corner + vec2(-1.0, 1.0), side, place.z), across.xy, down.zw)
                 + blended(hiddenRound(corner + vec2(1.0, 1.0), side, place.z), across.zw, down.zw);
#else
    vec4 four = hiddenRound(corner, side, place.z);
    vec2 rows = mix(four.xz, four.yw, share.x);
    float hidden = mix(rows.x, rows.y, share.y);
#endif
    return hidden * clamp(place.w, 0.0, 1.0);
}
