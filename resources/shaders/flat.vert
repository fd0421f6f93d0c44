// For what gives its own light: the sky, rays and marks on the ground.

in vec3 position;
in vec4 colour;

uniform mat4 matrix;

out vec4 shade;

void main()
{
    gl_Position = matrix * vec4(position, 1.0);
    shade = colour;
}
