void MAIN()
{
    Corner corner = THIS_CORNER;
    POSITION = sunMatrix * vec4(corner.position, 1.0);
    // What is nearer to the sun than the map's front still casts.
    POSITION.z = max(POSITION.z, -1.0);
}
