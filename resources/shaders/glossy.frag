// A chessman mirrors the sky, the sun, the light over the board and the board's wood.

VARYING vec3 body;
VARYING vec3 facing;
VARYING vec3 toEye;

void MAIN()
{
    vec3 normal = normalize(facing);
    vec3 eye = normalize(toEye);
    vec3 away = reflect(-eye, normal);
    vec3 sky = skyColour(away);
    vec3 mirrored = mix(vec3(0.5, 0.3, 0.14) * (lightFromSky + 0.2), sky * sky + 0.08, smoothstep(-0.05, 0.05, away.y));
    float grazing = 1.0 - max(dot(normal, eye), 0.0);
    vec3 glints = directLight * 1.6 * smoothstep(0.965, 0.99, dot(away, toLight))
                + vec3(0.55, 0.5, 0.42) * smoothstep(0.9, 0.98, dot(away, normalize(eye + vec3(0.0, 0.8, 0.0))));
    FRAGCOLOR = vec4(toneMapped(mix(body, mirrored, 0.05 + 0.5 * grazing * grazing * grazing) + glints), 1.0);
}
