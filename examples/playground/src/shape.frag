#version 100
// A box with round corners, shaded by distance so that its edge is smooth at any size.
precision highp float;
varying vec2 point; // from its centre, in pixels
varying vec4 shape; // half its width and height, its corner radius, and its Style
varying vec4 colour;

float inside(float edge) {
    return clamp(0.5 - edge, 0.0, 1.0);
}

void main() {
    float radius = shape.z, style = shape.w;
    vec2 beyond = abs(point) - shape.xy + radius;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    vec3 paint = colour.rgb;
    if (style > 0.1) {
        edge = abs(edge + style / 2.0) - style / 2.0;
    } else if (style < -1.5) {
        paint = mix(vec3(0.91, 0.93, 0.95), paint, inside(abs(point.y) - 0.62 * radius));
    } else if (style < -0.5) {
        float spot = inside(length(point - vec2(0.56 * radius, 0.0)) - 0.18 * radius);
        paint *= 1.0 - 0.36 * spot * smoothstep(2.0, 5.0, radius);
    }
    gl_FragColor = vec4(paint, colour.a * inside(edge));
}
