VARYING vec4 place;
VARYING vec4 haze;
VARYING vec4 light;
VARYING vec2 reach;
VARYING flat vec4 shallowAndTime;
VARYING flat vec3 deepColour;
VARYING flat vec3 foamColour;
VARYING flat vec3 glintColour;
#ifdef GLASSY
VARYING vec4 onScreen;
#endif

void MAIN()
{
    // See core/world/ShoreField.h.
    vec2 field = texture(shoreField, place.xy).rg;
    float offshore = (field.r - 0.5) * 64.0;
    float deep = field.g;

    float time = shallowAndTime.a;
    float swell = wave(dot(place.zw, vec2(0.071, 0.043)) + time * 0.16);
    float chop = wave(dot(place.zw, vec2(-0.13, 0.29)) + swell * 0.22 - time * 0.22);
    float ripple = wave(dot(place.zw, vec2(0.37, 0.11)) + chop * 0.17 + time * 0.3);
    float crest = (chop + ripple + swell) * reach.x;

    vec3 colour = mix(shallowAndTime.rgb, deepColour, min(deep * 1.3, 1.0));
    colour += clamp(crest * 6.0 - 5.0, 0.0, 1.0) * 0.045 + crest * 0.008;

    // A lip at the waterline, and lines that roll in towards it.
    float edge = offshore + crest * 0.22;
    float roller = wave(edge * 0.14 + time * 0.2);
    float foam = clamp(max(1.5 + roller * 0.6 - edge, roller - 0.72 - edge * 0.02) * 7.0, 0.0, 0.85);
    colour = mix(colour, foamColour, foam) * light.rgb;

    float sparkle = clamp((chop * ripple * reach.x + light.a * 0.7 - 0.95) * 8.0, 0.0, 1.0);
    vec3 glint = glintColour * light.a * (0.4 + sparkle);
    float opacity = min(0.3 + deep * 1.1 + foam + reach.y, 1.0);
#ifdef GLASSY
    vec2 at = uvOf(onScreen.xy / onScreen.z);
    // Ripples bend less where they are far away, and not at all at the waterline.
    vec2 bend = vec2(ripple + 0.5 * swell, chop * kTextureUp) * min(deep * 4.0, 1.0) * reach.x
              / (onScreen.z + 6.0);
    float mirrored = onScreen.w * (1.0 - foam);
    colour = mix(colour, texture(reflection, at + bend * vec2(0.07, 0.16)).rgb, mirrored);
    opacity = mix(opacity, 1.0, mirrored);

    // Where that pass drew nothing, what is already on the screen shows through.
    vec4 below = refracts > 0.0 ? texture(refraction, at + bend * 0.09) * (1.0 - opacity) : vec4(0.0);
    vec3 surface = (colour * haze.a + haze.rgb + glint) * opacity;
    FRAGCOLOR = vec4((surface + below.rgb) / (opacity + below.a), opacity + below.a);
#else
    FRAGCOLOR = vec4(colour * haze.a + haze.rgb + glint, opacity);
#endif
}
