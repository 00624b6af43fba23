// A material that does all its work per vertex, as Steadyframe's Low does: three.js's own lights,
// the fog and the conversion for the screen. A pixel only writes what it is given.
import * as THREE from "three";

const vertexShader = `
#include <common>
// A function of the next chunk that is not called here takes derivatives.
#define dFdx(value) 0.0
#define dFdy(value) 0.0
#include <lights_pars_begin>
#include <color_pars_vertex>
#include <colorspace_pars_fragment>
uniform vec3 fogColor;
uniform float fogNear, fogFar;
varying vec3 shade;

void main() {
    #include <color_vertex>
    #include <beginnormal_vertex>
    #include <defaultnormal_vertex>
    #include <begin_vertex>
    #include <project_vertex>
    vec3 light = vec3(1.0);
#ifdef LIT
    vec3 facing = normalize(transformedNormal);
    IncidentLight ray;
    getDirectionalLightInfo(directionalLights[0], ray);
    light = getHemisphereLightIrradiance(hemisphereLights[0], facing);
    light += ray.color * saturate(dot(facing, ray.direction));
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
        getPointLightInfo(pointLights[i], mvPosition.xyz, ray);
        light += ray.color * saturate(dot(facing, ray.direction));
    }
    #pragma unroll_loop_end
    light *= RECIPROCAL_PI;
#endif
    shade = sRGBTransferOETF(vec4(vColor.rgb * light, 1.0)).rgb;
#ifdef USE_FOG
    shade = mix(shade, fogColor, smoothstep(fogNear, fogFar, -mvPosition.z));
#endif
}`;

const fragmentShader = "varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }";

/** Takes the place of a Lambert or a basic material. */
export function perVertex({ isMeshLambertMaterial, fog, side, depthWrite }) {
    return new THREE.ShaderMaterial({
        uniforms: THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]),
        defines: { LIT: Boolean(isMeshLambertMaterial) },
        lights: Boolean(isMeshLambertMaterial),
        vertexColors: true,
        vertexShader,
        fragmentShader,
        fog,
        side,
        depthWrite,
    });
}
