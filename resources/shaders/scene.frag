// Software OpenGL runs both sides of every branch, so SHADOWS, LAMPS and COVER are left out when a frame has none.

in vec3 place;
in vec4 shade;
in vec4 surface;
in vec3 sunPlace;
in vec2 lampPlace;

uniform vec3 horizon;
uniform vec3 daylight;
uniform float haze;
uniform float hatch;
uniform sampler2DShadow shadows;
uniform sampler2D lamps;
uniform sampler2D cover;
uniform vec3 lampArea; // Each is a low corner and a scale.
uniform vec3 coverArea;

out vec4 fragment;

#ifdef FROM_SUN
void main()
{
}
#else
void main()
{
    vec3 colour = shade.rgb;
    float alpha = shade.a;
#ifdef PLANT
    // Clumps of leaves with gaps between them, which close up before they would shimmer.
    vec3 leaf = mat3(2.0, 1.2, -0.9, -1.3, 2.1, 0.4, 0.9, 0.2, 2.4) * place;
    vec3 wave = abs(fract(leaf + abs(fract(leaf.yzx * 0.37) - 0.5) * 2.6) - 0.5);
    float clump = mix(0.4, (wave.x + wave.y + wave.z) / 1.5, clamp(1.6 - 2.2 * fwidth(leaf.z), 0.0, 1.0));
    if (clump > alpha)
        discard;
    colour *= (1.36 - 0.9 * clump) * (gl_FrontFacing ? 1.0 : 0.5);
    alpha = 1.0;
#else
    // Known ground has a contour line every 2 m; unknown ground has stripes. Both fade out before they would shimmer.
    bool unknown = surface.x > 1.5;
    float phase = unknown ? (place.x + place.y) * hatch : place.z / 2.0;
    float rate = max(fwidth(phase), 1e-6);
    float line = clamp(((unknown ? 0.16 : 0.0) - abs(fract(phase) - 0.5)) / rate + 1.0, 0.0, 1.0);
    colour *= 1.0 - line * step(0.5, surface.x) * clamp(1.0 - 2.5 * rate, 0.0, 1.0) * step(2e-5, rate) * (unknown ? 0.2 : 0.13);
#endif
    float sunlight = surface.z;
#ifdef SHADOWS
    vec2 fromMiddle = abs(sunPlace.xy - 0.5);
    sunlight *= max(texture(shadows, sunPlace), clamp(max(fromMiddle.x, fromMiddle.y) * 12.0 - 5.0, 0.0, 1.0));
#endif
    vec3 light = daylight * (vec3(0.93, 0.98, 1.08) * surface.y + vec3(1.07, 1.0, 0.9) * sunlight);
#ifdef LAMPS
    light += vec3(1.75, 1.42, 0.9) * texture(lamps, (lampPlace - lampArea.xy) * lampArea.z).a;
#endif
    colour *= light;
#ifdef COVER
    vec2 covered = clamp((place.xy - coverArea.xy) * coverArea.z, 0.0, 0.9999);
    vec4 laid = texelFetch(cover, ivec2(covered * vec2(textureSize(cover, 0))), 0);
    colour = mix(colour, laid.rgb, laid.a * max(step(0.5, surface.x), step(shade.a, 0.99))); // Ground, water, leaves.
#endif
    float hazed = surface.w * haze;
    fragment = vec4(mix(colour, horizon, hazed / (1.0 + hazed)), alpha);
}
#endif
