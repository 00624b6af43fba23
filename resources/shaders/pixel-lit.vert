// Leaves only the shadow and the slots to pixel-lit.frag.
//
// A software renderer pays for each number of a uniform that a pixel reads as for a dozen sums, and
// hardly anything for a varying. So the slots reach the pixels as varyings, four to a vector.
// How bright each lamp is, is worked out at the pixel; the hue of their blend, at the vertex.

VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
#ifdef LAMPS
VARYING vec3 fromLamps;
VARYING vec3 fromCamera;
VARYING vec4 apartA;  // The square of the distance to the lamp, less that to the camera. Unlike
VARYING vec4 apartB;  // either, their difference is linear, and can be interpolated exactly.
VARYING vec4 facingA; // How far the lamp is in front of the surface.
VARYING vec4 facingB;
VARYING flat vec4 fallsA; // The root of its strength falls by this for each square metre,
VARYING flat vec4 fallsB;
VARYING flat vec4 peaksA; // from this.
VARYING flat vec4 peaksB;
#endif

// Like a lamp's share of the light, but never quite 0, so that every vertex has a hue.
vec4 nearness(vec4 squared, vec4 ranges)
{
    vec4 reach = max(1.0 - squared * ranges, 0.05);
    return reach * reach / (squared + 18.0);
}

void MAIN()
{
    Corner corner = THIS_CORNER;
    vec3 surface = corner.colour * corner.colour;
    vec3 offset = corner.position - CAMERA_POSITION;
    inShade = surface * ambientLight(corner) + emitted(corner);
    fromSun = surface * sunlight(corner);
    haze = fogAt(offset);
    inShadowMap = placeInShadowMap(corner, CAMERA_POSITION);
#ifdef LAMPS
    vec4 squaresA = squaresTo(slotsA, corner.position);
    vec4 squaresB = squaresTo(slotsB, corner.position);
    mat3x4 strengthsA = strengthsOf(slotColoursA);
    mat3x4 strengthsB = strengthsOf(slotColoursB);
    vec3 blend = nearness(squaresA, slotsA[3]) * strengthsA + nearness(squaresB, slotsB[3]) * strengthsB;
    fromLamps = surface * blend / (blend.r + blend.g + blend.b + 1e-20);
    fromCamera = offset;
    apartA = squaresA - dot(offset, offset);
    apartB = squaresB - dot(offset, offset);
    facingA = aheadOf(slotsA, corner.position, corner.normal);
    facingB = aheadOf(slotsB, corner.position, corner.normal);
    peaksA = sqrt(strengthsA * vec3(1.0));
    peaksB = sqrt(strengthsB * vec3(1.0));
    fallsA = peaksA * slotsA[3];
    fallsB = peaksB * slotsB[3];
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
