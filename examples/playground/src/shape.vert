#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 point;
varying vec4 shape;
varying vec4 colour;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    point = texcoord;
    shape = normal;
    colour = color0 / 255.0;
}
