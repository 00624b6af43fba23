VARYING vec4 found; // The glow in levels from 0 to 15, and the distance ahead.
#ifdef TEXTURED
VARYING vec2 mapping;
VARYING flat vec3 tile;
#endif

void MAIN()
{
    Corner corner = THIS_CORNER;
    POSITION = VIEWPROJECTION_MATRIX * vec4(corner.position, 1.0);
    // A window is large beside a lamp, and would wash out its wall.
    vec3 glow = emitted(corner) * (corner.tag == kWindow ? 0.3 : 1.0);
    found = vec4(15.0 * sqrt(min(glow / kBrightest, 1.0)), POSITION.w);
#ifdef TEXTURED
    mapping = UV1;
    tile = NORMAL;
#endif
}
