// A disc that faces the camera, in front of each lit lamp.

VARYING vec4 shade;
VARYING float middle;

void MAIN()
{
    Corner corner = unpacked(VERTEX, UV0);
    mat4 transform = INSTANCE_MODEL_MATRIX;
    vec3 centre = transform[3].xyz - renderOrigin;
    vec3 toCamera = normalize(CAMERA_POSITION - centre);
    vec3 right = normalize(cross(vec3(0.001, 1.0, 0.0), toCamera));
    vec3 offset = right * corner.position.x - cross(toCamera, right) * corner.position.z;
    // A lamp beside the camera would otherwise wash out the whole picture.
    float apart = smoothstep(1.5, 5.0, distance(CAMERA_POSITION, centre));
    float presence = max(presenceAt(centre), aloft * INSTANCE_COLOR.a);
    shade = vec4(INSTANCE_COLOR.rgb, 0.75 * lampsLit * apart * presence);
    // Far lamps have only coarse ground under them, which may lie higher than the real one.
    float lead = 0.45 + 30.0 * (1.0 - presenceAt(centre));
    middle = corner.colour.r;
    vec3 position = centre + offset * transform[1].y * apart + toCamera * lead;
    POSITION = VIEWPROJECTION_MATRIX * vec4(position, 1.0);
}
