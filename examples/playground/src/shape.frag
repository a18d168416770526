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
        // A sphere whose pole leans towards its own x axis.
        bool dotted = style < -3.5;
        float height = min(-style - (dotted ? 4.0 : 2.0), 1.0);
        vec2 across = point / radius;
        float up = sqrt(max(1.0 - dot(across, across), 0.0));
        float latitude = asin(min(abs(across.x * sqrt(1.0 - height * height) + up * height), 1.0));
        float cap = inside(((dotted ? 1.2 : 0.62) - latitude) * radius);
        paint = mix(paint, dotted ? mix(paint, vec3(0.5), 0.62) : vec3(0.91, 0.93, 0.95), cap);
    } else if (style < -0.5) {
        float spot = inside(length(point - vec2(0.56 * radius, 0.0)) - 0.18 * radius);
        paint *= 1.0 - 0.36 * spot * smoothstep(2.0, 5.0, radius);
    }
    gl_FragColor = vec4(paint, colour.a * inside(edge));
}
