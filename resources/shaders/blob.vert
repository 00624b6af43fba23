// A soft dark disc on the ground, for the rungs with no shadow map.

VARYING vec4 shade;

void MAIN()
{
    Corner corner = THIS_CORNER;
    float left = 1.0 - distance(corner.position, CAMERA_POSITION) / detailDistance;
    shade = vec4(0.02, 0.04, 0.08, corner.colour.r * 1.5 * clamp(left * 4.0, 0.0, 1.0));
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
}
