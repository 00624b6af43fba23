// Colours and moves the parts of core/view/Sky.cpp. Their positions are directions.

VARYING vec4 shade;

const int kStar = 1;
const int kSun = 2;
const int kMoon = 3;
const int kCloud = 4;
const int kShootingStar = 5;

vec3 onDisc(vec3 centre, vec2 offset)
{
    vec3 right = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
    return centre + right * offset.x + cross(right, centre) * offset.y;
}

vec3 drifted(vec3 direction)
{
    float angle = hourOfDay * radians(15.0);
    return vec3(cos(angle) * direction.x + sin(angle) * direction.z, direction.y,
                cos(angle) * direction.z - sin(angle) * direction.x);
}

// One falls every 12 s, each in another part of the sky. `flown` is 1 when it has burnt out.
vec3 onShootingStar(vec2 offset, float flown)
{
    float heading = floor(seconds / 12.0) * 2.4;
    vec2 along = vec2(0.88, -0.47);
    return onDisc(normalize(vec3(sin(heading), 0.42, cos(heading))),
                  along * (flown * 0.4 + offset.x * 0.13) + vec2(-along.y, along.x) * offset.y * 0.0018);
}

void MAIN()
{
    Corner corner = unpacked(VERTEX, UV0);
    vec3 direction = corner.position;
    vec3 own = vec3(0.0);
    float strength = 0.0;
    if (corner.tag == kStar) {
        own = vec3(1.0, 0.98, 0.92);
        strength = corner.colour.r * smoothstep(0.05, 0.25, -toSun.y);
    } else if (corner.tag == kSun) {
        direction = onDisc(toSun, direction.xy);
        own = mix(glowColour, vec3(1.0, 0.99, 0.9), 0.75);
        strength = 1.0;
    } else if (corner.tag == kMoon) {
        direction = onDisc(-toSun, direction.xy);
        own = vec3(0.9, 0.92, 0.95);
        strength = 1.0;
    } else if (corner.tag == kShootingStar) {
        float flown = min(mod(seconds, 12.0) / 1.1, 1.0);
        float alight = 4.0 * flown * (1.0 - flown) * smoothstep(0.05, 0.25, -toSun.y);
        direction = onShootingStar(direction.xy * step(0.001, alight), flown);
        own = vec3(1.0, 0.97, 0.85);
        strength = corner.colour.r * alight;
    } else if (corner.tag == kCloud) {
        direction = drifted(direction);
        vec3 normal = drifted(corner.normal);
        float lit = 0.6 + 0.4 * dot(normal, toLight);
        own = toneMapped(lightFromSky * (0.95 + 0.2 * normal.y) + directLight * lit * 0.75);
        strength = min(0.45 + direction.y * 1.8, 0.92);
    }
    direction = normalize(direction);
    // Everything melts into the haze at the horizon, and in rain or mist.
    strength *= smoothstep(0.0, 0.05, direction.y) * smoothstep(220.0, 520.0, fogDistance);
    shade = vec4(mix(skyColour(direction), own, strength), 1.0);
#ifdef MIRRORED_SKY
    direction.y = -direction.y;
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(direction, 0.0);
    POSITION.z = POSITION.w * 0.999999;
}
