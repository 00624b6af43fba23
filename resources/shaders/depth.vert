void MAIN()
{
    POSITION = seenFromSun(THIS_CORNER);
}
