// The prepass holds the glow of what is solid, and its distance ahead, or 0 where there is nothing.

// 1 near by, and 0 at the reach of core/view/PostEffects.cpp.
float effectAt(float ahead)
{
    return ahead > 0.0 ? clamp((120.0 - ahead) / 50.0, 0.0, 1.0) : 0.0;
}

vec4 texelAt(sampler2D picture, ivec2 texel)
{
    return texelFetch(picture, clamp(texel, ivec2(0), textureSize(picture, 0) - 1), 0);
}
