#version 330 core

in vec2 covered;
in vec4 shade;
in vec4 surface;

uniform vec3 sky;
uniform float haze;
uniform sampler2D cover;
uniform vec4 coverArea;

out vec4 fragment;

void main()
{
    // Known ground has a contour line every 2 m; unknown ground has stripes. Both fade out before they would shimmer.
    bool unknown = surface.x > 1.5;
    float phase = unknown ? surface.z : surface.y;
    vec2 rates = fwidth(surface.yz);
    float rate = max(unknown ? rates.y : rates.x, 1e-6);
    float away = abs(fract(phase) - 0.5);
    float line = clamp(((unknown ? 0.16 : 0.0) - away) / rate + 1.0, 0.0, 1.0);
    float strength = step(0.5, surface.x) * clamp(1.0 - 2.5 * rate, 0.0, 1.0) * step(2e-6, rate) * (unknown ? 0.2 : 0.13);
    vec3 colour = shade.rgb * (1.0 - line * strength);
    if (coverArea.w > 0.5) {
        vec4 laid = texelFetch(cover, ivec2(clamp(covered, 0.0, 0.9999) * vec2(textureSize(cover, 0))), 0);
        colour = mix(colour, laid.rgb, laid.a * max(step(0.5, surface.x), step(shade.a, 0.99))); // Ground, water, leaves.
    }
    float hazed = surface.w * haze;
    fragment = vec4(mix(colour, sky, hazed / (1.0 + hazed)), shade.a);
}
