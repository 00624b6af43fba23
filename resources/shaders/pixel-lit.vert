// Leaves only the shadow and the slots to pixel-lit.frag.

VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
VARYING vec3 albedo;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;

void MAIN()
{
    Corner corner = THIS_CORNER;
    albedo = corner.colour * corner.colour;
    worldPosition = corner.position;
    worldNormal = corner.normal;
    inShade = albedo * ambientLight(corner) + emitted(corner);
    fromSun = albedo * sunlight(corner);
    haze = fogAt(corner.position - CAMERA_POSITION);
    inShadowMap = placeInShadowMap(corner, CAMERA_POSITION);
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
