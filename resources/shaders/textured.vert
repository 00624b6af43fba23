// For meshes with a texture, whose colour is not known until textured.frag has read it.

VARYING vec3 inShade;
VARYING vec3 fromSun;
VARYING vec4 inShadowMap;
VARYING vec4 haze;
VARYING vec3 albedo;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 mapping; // The texture's coordinates, and the opacity.
VARYING flat vec3 tile;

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
    mapping = vec3(UV1, 1.0);
    tile = NORMAL;
#ifdef PANE
    // Twice the opacity, out of 255, is added to the tile's side.
    tile = INSTANCE_MODEL_MATRIX[3].xyz;
    float opacity = floor(tile.z * 0.5);
    tile.z -= 2.0 * opacity;
    mapping = vec3(mat3x2(INSTANCE_COLOR.xy, INSTANCE_COLOR.zw, INSTANCE_DATA.xy) * VERTEX, opacity / 255.0);
#endif
#ifdef FADING
    mapping.z = presenceAt(corner.position) * OPACITY;
#elif !defined(PER_PIXEL)
    inShade += albedo * lightOfSlots(corner.position, corner.normal);
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(imageOf(corner.position), 1.0);
}
