#version 330 core

in vec3 position;
in vec4 colour;
in float pattern;

uniform mat4 matrix;
uniform float hatch;

uniform vec4 coverArea; // Its low corner, its scale, and whether there is one.

out vec2 covered;
out vec4 shade;
out vec4 surface; // Pattern, contour level, hatch phase, depth.

void main()
{
    gl_Position = matrix * vec4(position, 1.0);
    shade = colour;
    covered = (position.xy - coverArea.xy) * coverArea.z;
    surface = vec4(pattern, position.z / 2.0, (position.x + position.y) * hatch, gl_Position.w);
}
