// All the work is done per vertex, so a pixel costs next to nothing.

VARYING vec4 shade;

void MAIN()
{
    Corner corner = THIS_CORNER;
    vec3 light = ambientLight(corner) + sunlight(corner);
#ifdef LAMPS
    light += lightOfSlots(corner.position, corner.normal);
#endif
    vec4 fog = fogAt(corner.position - CAMERA_POSITION);
    vec3 colour = toneMapped(corner.colour * corner.colour * light + emitted(corner));
    shade = vec4(mix(colour, fog.rgb, fog.a), 1.0);
#ifdef FADING
    shade.a = presenceAt(corner.position) * OPACITY;
#elif defined(WATER_PASS)
    shade.a = corner.position.y - seaLevel;
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(imageOf(corner.position), 1.0);
}
