//! Smooth shapes and text. Every shape is one quad, so ten thousand balls are a few draw calls.

use carom::Vec2;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{
    Color, Font, Material, MaterialParams, Mesh, PipelineParams, Rect, ShaderSource, TextParams,
    Vertex, draw_mesh, draw_text_ex, gl_use_default_material, gl_use_material, load_material,
    load_ttf_font_from_bytes, measure_text, screen_dpi_scale, vec4,
};

/// macroquad cuts off a mesh of more than 5,000 indices, and a quad has six.
const QUADS_IN_A_MESH: usize = 800;

#[derive(Clone, Copy)]
pub enum Style {
    Filled,
    Outline(f32),
    /// With a spot that shows how far it has turned.
    Spotted,
    /// A sphere with a band round its equator. The number is how far its pole points at the viewer, from 0 to 1.
    Striped(f32),
    /// The same with a dot on each pole.
    Dotted(f32),
}

/// Which part of a text is at its position, as a fraction of its width.
pub const LEFT: f32 = 0.0;
pub const CENTRE: f32 = 0.5;
pub const RIGHT: f32 = 1.0;

struct Label {
    words: String,
    baseline: Vec2,
    size: u16,
    colour: Color,
}

/// Draws in the units of the layout, with y down. Within a layer, text is above shapes.
pub struct Canvas {
    /// Window points to a unit of the layout.
    pub zoom: f32,
    /// The screen's pixels to a window point.
    density: f32,
    font: Font,
    material: Material,
    mesh: Mesh,
    labels: Vec<Label>,
}

pub fn centre(area: Rect) -> Vec2 {
    area.center().to_array().into()
}

impl Canvas {
    pub fn new() -> Result<Self, macroquad::Error> {
        let (vertex, fragment) = (include_str!("shape.vert"), include_str!("shape.frag"));
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let blend = |own| Some(BlendState::new(Equation::Add, own, behind));
        let pipeline_params = PipelineParams {
            color_blend: blend(BlendFactor::Value(BlendValue::SourceAlpha)),
            alpha_blend: blend(BlendFactor::One),
            ..PipelineParams::default()
        };
        let params = MaterialParams { pipeline_params, ..MaterialParams::default() };
        Ok(Self {
            zoom: 1.0,
            density: 1.0,
            // The crate calls whichever weight is chosen REGULAR.
            font: load_ttf_font_from_bytes(ttf_inter::REGULAR)?,
            material: load_material(ShaderSource::Glsl { vertex, fragment }, params)?,
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            labels: Vec::new(),
        })
    }

    pub fn begin(&mut self, zoom: f32) {
        (self.zoom, self.density) = (zoom, screen_dpi_scale());
    }

    /// Draws what has been queued, so that what follows covers it.
    pub fn end_layer(&mut self) {
        self.draw_shapes();
        for Label { words, baseline, size, colour } in self.labels.drain(..) {
            let font = Some(&self.font);
            let params = TextParams { font, font_size: size, color: colour, ..Default::default() };
            draw_text_ex(&words, baseline.x, baseline.y, params);
        }
    }

    fn draw_shapes(&mut self) {
        gl_use_material(&self.material);
        draw_mesh(&self.mesh);
        gl_use_default_material();
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// A box with round corners, whose own x axis is the unit vector `axis`.
    fn shape(&mut self, at: Vec2, half: Vec2, axis: Vec2, round: f32, style: Style, colour: Color) {
        let pixels = self.zoom * self.density;
        let style = match style {
            Style::Filled => 0.0,
            Style::Outline(width) => width * pixels,
            Style::Spotted => -1.0,
            Style::Striped(height) => -2.0 - height,
            Style::Dotted(height) => -4.0 - height,
        };
        let (half, round) = (half * pixels, round.min(half.x).min(half.y) * pixels);
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        self.mesh.vertices.extend([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(
            |(x, y)| {
                // The soft edge reaches half a pixel further out.
                let own = Vec2::new(x * (half.x + 0.5), y * (half.y + 0.5));
                let corner = at * self.zoom + axis.rotate(own) / self.density;
                let vertex = Vertex::new(corner.x, corner.y, 0.0, own.x, own.y, colour);
                Vertex { normal: vec4(half.x, half.y, round, style), ..vertex }
            },
        ));
        if self.mesh.vertices.len() == 4 * QUADS_IN_A_MESH {
            self.draw_shapes();
        }
    }

    pub fn rect(&mut self, area: Rect, round: f32, colour: Color) {
        let half = Vec2::new(area.w, area.h) / 2.0;
        self.shape(centre(area), half, Vec2::X, round, Style::Filled, colour);
    }

    pub fn ball(&mut self, at: Vec2, radius: f32, angle: f32, style: Style, colour: Color) {
        self.shape(at, Vec2::splat(radius), Vec2::from_angle(angle), radius, style, colour);
    }

    pub fn disc(&mut self, at: Vec2, radius: f32, colour: Color) {
        self.ball(at, radius, 0.0, Style::Filled, colour);
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, width: f32, colour: Color) {
        self.ball(at, radius, 0.0, Style::Outline(width), colour);
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let half = Vec2::new(from.distance(to) + width, width) / 2.0;
        let axis = (to - from).try_normalize().unwrap_or(Vec2::X);
        self.shape(from.lerp(to, 0.5), half, axis, width, Style::Filled, colour);
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, width, colour);
            to
        });
    }

    pub fn dotted(&mut self, from: Vec2, to: Vec2, colour: Color) {
        let dots = (from.distance(to) / 8.0).clamp(1.0, 500.0);
        for dot in 0..=dots as u32 {
            self.disc(from.lerp(to, dot as f32 / dots), 1.2, colour);
        }
    }

    pub fn arrow(&mut self, from: Vec2, way: Vec2, width: f32, colour: Color) {
        let (tip, barb) = (from + way, way.clamp_length_max(4.0 * width));
        self.line(from, tip, width, colour);
        self.path(
            [tip - barb.rotate([1.0, 0.6]), tip, tip - barb.rotate([1.0, -0.6])],
            width,
            colour,
        );
    }

    fn font_size(&self, size: f32) -> u16 {
        (size * self.zoom).round().clamp(1.0, 200.0) as u16
    }

    pub fn text_width(&self, words: &str, size: f32) -> f32 {
        measure_text(words, Some(&self.font), self.font_size(size), 1.0).width / self.zoom
    }

    /// One line of text, whose capitals are centred on the height of `at`.
    pub fn text(&mut self, words: &str, at: impl Into<Vec2>, size: f32, align: f32, colour: Color) {
        let start = at.into() + Vec2::new(-align * self.text_width(words, size), 0.36 * size);
        let snap = |value: f32| (value * self.zoom * self.density).round() / self.density;
        let baseline = Vec2::new(snap(start.x), snap(start.y));
        self.labels.push(Label {
            words: words.into(),
            baseline,
            size: self.font_size(size),
            colour,
        });
    }

    /// Breaks text into lines no wider than `width`.
    pub fn wrap(&self, words: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split(' ') {
            match lines.last_mut() {
                Some(line) if self.text_width(&format!("{line} {word}"), size) <= width => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }
}
