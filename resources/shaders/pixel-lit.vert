// Leaves only the shadow and the slots to pixel-lit.frag.
//
// A software renderer pays for each number of a uniform that a pixel reads as for a dozen sums, and
// hardly anything for a varying. So the slots reach the pixels as varyings, four to a vector.

VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
#ifdef LAMPS
VARYING vec3 albedo;
VARYING vec3 fromCamera;
VARYING vec4 apartA;  // The square of the distance to the lamp, less that to the camera. Unlike
VARYING vec4 apartB;  // either, their difference is linear, and can be interpolated exactly.
VARYING vec4 facingA; // How far the lamp is in front of the surface.
VARYING vec4 facingB;
VARYING flat vec4 rangesA;
VARYING flat vec4 rangesB;
VARYING flat vec4 coloursA;
VARYING flat vec4 coloursB;
#endif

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
    albedo = surface;
    fromCamera = offset;
    apartA = squaresTo(slotsA, corner.position) - dot(offset, offset);
    apartB = squaresTo(slotsB, corner.position) - dot(offset, offset);
    facingA = aheadOf(slotsA, corner.position, corner.normal);
    facingB = aheadOf(slotsB, corner.position, corner.normal);
    rangesA = slotsA[3];
    rangesB = slotsB[3];
    coloursA = slotColoursA;
    coloursB = slotColoursB;
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
