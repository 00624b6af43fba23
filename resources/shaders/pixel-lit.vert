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
    vec3 fromCamera = corner.position - CAMERA_POSITION;
    albedo = corner.colour * corner.colour;
    worldPosition = corner.position;
    worldNormal = corner.normal;
    inShade = albedo * ambientLight(corner) + emitted(corner);
    fromSun = albedo * sunlight(corner);
    haze = fogAt(fromCamera);

    // Looking up a point just off the surface keeps it from shadowing itself.
    vec3 lookedUp = corner.position + (corner.normal * 1.3 + toLight * 0.6) * shadowTexel;
    inShadowMap.xyz = (sunMatrix * vec4(lookedUp, 1.0)).xyz * 0.5 + 0.5;
    // Shadows are gone by the distance at which the cheaper materials take over.
    inShadowMap.w = (1.0 - length(fromCamera) / detailDistance) * 5.0;
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
