//! Where the parts of the window go, for any size and shape of window.

use macroquad::math::Rect;

const GAP: f32 = 16.0;
const BLOCK_WIDTH: f32 = 224.0;
const CONTROLS_HEIGHT: f32 = 330.0;
/// For a scene that is to fill an upright window, with no plots.
const LOW_CONTROLS_HEIGHT: f32 = 118.0;
const HINT_HEIGHT: f32 = 44.0;
const NUMBERS: (f32, f32) = (330.0, 224.0);
pub const MENU_ROW: f32 = 34.0;

pub struct Layout {
    /// Window points to a unit of the rectangles. It is under 1 where the window is too small.
    pub zoom: f32,
    pub window: Rect,
    pub menu: Rect,
    pub stage: Rect,
    pub hint: Rect,
    pub controls: Rect,
    pub plots: Option<Rect>,
    /// The two halves of an explanation. In a small window the numbers take the place of the plots.
    pub diagram: Rect,
    pub numbers: Rect,
}

impl Layout {
    pub fn new(width: f32, height: f32, plots_may_go: bool) -> Self {
        let (width, height) = (width.max(1.0), height.max(1.0));
        let (upright, low) = (height > width, height < 560.0);
        let least = match (upright, low) {
            (true, _) => (420.0, 840.0),
            (false, true) => (920.0, 420.0),
            (false, false) => (860.0, 660.0),
        };
        // On a very large screen everything grows, to stay legible.
        let zoom = (width / least.0).min(height / least.1).min((height / 1000.0).max(1.0));
        let window = Rect::new(0.0, 0.0, width / zoom, height / zoom);
        let (right, bottom) = (window.w - GAP, window.h - GAP);
        let menu = Rect::new(GAP, 12.0, right - GAP, MENU_ROW * if upright { 2.0 } else { 1.0 });
        let top = menu.bottom() + 10.0;

        let (stage_right, hint_bottom, controls, plots);
        if upright && plots_may_go {
            controls = Rect::new(GAP, bottom - LOW_CONTROLS_HEIGHT, menu.w, LOW_CONTROLS_HEIGHT);
            (plots, stage_right, hint_bottom) = (None, right, controls.y - 4.0);
        } else if upright {
            let width = (menu.w - GAP) / 2.0;
            controls = Rect::new(GAP, bottom - CONTROLS_HEIGHT, width, CONTROLS_HEIGHT);
            plots = Some(Rect { x: controls.right() + GAP, ..controls });
            (stage_right, hint_bottom) = (right, controls.y - 4.0);
        } else {
            let column = Rect::new(right - BLOCK_WIDTH, top, BLOCK_WIDTH, bottom - top);
            if low {
                plots = Some(Rect { x: right - 160.0, w: 160.0, ..column });
                controls = Rect { x: right - 160.0 - GAP - 190.0, w: 190.0, ..column };
            } else {
                controls = Rect { h: CONTROLS_HEIGHT, ..column };
                let height = (window.h - HINT_HEIGHT - controls.bottom()).min(330.0);
                plots = Some(Rect { y: window.h - HINT_HEIGHT - height, h: height, ..column });
            }
            (stage_right, hint_bottom) = (controls.x - GAP, window.h);
        }
        let hint = Rect::new(GAP, hint_bottom - HINT_HEIGHT, stage_right - GAP, HINT_HEIGHT);
        let stage = Rect::new(GAP, top, hint.w, hint.y - top);
        let (diagram, numbers) = if upright || low {
            let below_explain = controls.y + 72.0;
            (stage, Rect::new(controls.x, below_explain, right - controls.x, NUMBERS.1))
        } else {
            let (width, height) = NUMBERS;
            let card = Rect::new(stage.x + 12.0, stage.bottom() - height - 12.0, width, height);
            (Rect { x: stage.x + 0.7 * width, w: stage.w - 0.7 * width, ..stage }, card)
        };
        Self { zoom, window, menu, stage, hint, controls, plots, diagram, numbers }
    }

    /// The four strips of the window round the stage.
    pub fn surround(&self) -> [Rect; 4] {
        let Self { window, stage, .. } = *self;
        [
            Rect { h: stage.y, ..window },
            Rect { y: stage.bottom(), h: window.h - stage.bottom(), ..window },
            Rect { w: stage.x, ..window },
            Rect { x: stage.right(), w: window.w - stage.right(), ..window },
        ]
    }
}

/// Cuts a row off the top of an area, and a gap after it.
pub fn take_row(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let row = Rect { h: height, ..*area };
    area.y += height + gap;
    area.h -= height + gap;
    row
}

pub fn columns<const N: usize>(row: Rect, gap: f32) -> [Rect; N] {
    let pitch = (row.w + gap) / N as f32;
    std::array::from_fn(|i| Rect { x: row.x + pitch * i as f32, w: pitch - gap, ..row })
}

pub fn inset(area: Rect, margin: f32) -> Rect {
    Rect::new(area.x + margin, area.y + margin, area.w - 2.0 * margin, area.h - 2.0 * margin)
}
