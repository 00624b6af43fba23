VARYING vec3 body;
VARYING vec3 facing;
VARYING vec3 toEye;

void MAIN()
{
    Corner corner = THIS_CORNER;
    vec3 light = ambientLight(corner) + 0.7 * sunlight(corner) + lightOfSlots(corner.position, corner.normal);
    body = corner.colour * corner.colour * light;
    facing = corner.normal;
    toEye = CAMERA_POSITION - corner.position;
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
