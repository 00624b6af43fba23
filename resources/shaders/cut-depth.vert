VARYING vec2 mapping;
VARYING flat vec3 tile;

void MAIN()
{
    mapping = UV1;
    tile = NORMAL;
    POSITION = seenFromSun(THIS_CORNER);
}
