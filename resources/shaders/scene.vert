// Lights each corner of the ground, the solids, the units and, with PLANT, one instance of a plant.
// With FROM_SUN it only places them in the shadow map.

in vec3 position;
in vec4 colour;
in vec4 normal; // And the pattern, in 127ths.

#ifdef PLANT
in vec3 center;
in vec3 axisX;
in vec3 axisY;
in vec3 axisZ;
in vec4 tint; // And how densely it is leaved.
#endif

uniform mat4 matrix;
uniform mat4 sunMatrix;
uniform vec3 sun;
uniform float shadowTexel;

out vec3 place;
out vec4 shade;
out vec4 surface; // Pattern, sky light, sunlight, depth.
out vec3 sunPlace;
out vec2 lampPlace;

void main()
{
#ifdef PLANT
    mat3 frame = mat3(axisX, axisY, axisZ);
    place = center + frame * position;
    vec3 facing = normalize(mat3(cross(axisY, axisZ), cross(axisZ, axisX), cross(axisX, axisY)) * normal.xyz);
    shade = vec4(tint.rgb * colour.rgb, tint.a);
#else
    place = position;
    vec3 facing = normal.xyz;
    shade = colour;
#endif
#ifdef FROM_SUN
    gl_Position = sunMatrix * vec4(place, 1.0);
#else
    gl_Position = matrix * vec4(place, 1.0);
#endif
    // The same light as lightOn gives the map.
    surface = vec4(normal.w * 127.0, 0.5 + 0.12 * facing.z + 0.07 * facing.x, 0.6 * max(0.0, dot(facing, sun)), gl_Position.w);
    // Both are looked up a little off the surface, or it would shade itself.
    sunPlace = (sunMatrix * vec4(place + (facing + sun) * shadowTexel * 1.5, 1.0)).xyz * 0.5 + 0.5;
    lampPlace = place.xy + facing.xy * 0.7;
}
