// All that differs between graphics APIs. app/viewport/Graphics.cpp gives the defines. Quick3D's own
// matrices already allow for them.

#ifdef CLIP_Y_DOWN
const float kClipUp = -1.0;
#else
const float kClipUp = 1.0;
#endif

// The way that v runs towards the top of a pass's picture.
#ifdef ROWS_FROM_TOP
const float kTextureUp = -1.0;
#else
const float kTextureUp = 1.0;
#endif

// From OpenGL's clip space, which core's matrices use, to this API's.
vec4 clipOf(vec4 position)
{
    position.y *= kClipUp;
#ifdef DEPTH_FROM_ZERO
    position.z = 0.5 * (position.z + position.w);
#endif
    return position;
}

// Where in a pass's texture a point lies that is from -1 to 1 across and up its picture.
vec2 uvOf(vec2 onScreen)
{
    return onScreen * vec2(0.5, 0.5 * kTextureUp) + 0.5;
}
