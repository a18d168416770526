//! One frame: read the pointer, step the world, draw it, then the controls.

use carom::{Error, Vec2};
use macroquad::prelude::{
    KeyCode, clear_background, get_frame_time, get_keys_pressed, is_key_pressed, screen_height,
    screen_width,
};

use crate::hand::{Hand, Reach};
use crate::layout::Layout;
use crate::scenes::{self, Scene};
use crate::simulation::Simulation;
use crate::stage::{Stage, View};
use crate::theme::BACKGROUND;
use crate::ui::Ui;
use crate::{panel, report};

pub struct App {
    pub scenes: Vec<Box<dyn Scene>>,
    pub current: usize,
    pub simulation: Simulation,
    pub hand: Hand,
    /// The scene is to be set up afresh in the next frame.
    pub reset: bool,
    pub help: bool,
    /// The last thing that the library refused, shown until the next reset.
    pub error: Option<Error>,
}

impl App {
    pub fn new() -> Self {
        Self {
            scenes: scenes::all(),
            current: 0,
            simulation: Simulation::new(),
            hand: Hand::Empty,
            reset: true,
            help: false,
            error: None,
        }
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scenes[self.current]
    }

    pub fn view(&self, layout: &Layout) -> View {
        let whole = View::fit(self.scene().size(), layout.stage);
        self.simulation.impact.as_ref().map_or(whole, |impact| impact.view(whole, layout.diagram))
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let layout = Layout::new(screen_width(), screen_height(), !self.scene().has_a_world());
        ui.begin(layout.zoom);
        clear_background(BACKGROUND);
        let updated = self.update(ui, &layout);
        self.draw_stage(ui, &layout);
        let outcomes = [updated, panel::show(self, ui, &layout)];
        self.error = outcomes.into_iter().find_map(Result::err).or(self.error);
        ui.canvas.end_layer();
        if is_key_pressed(KeyCode::L) {
            report::log(self, ui, &layout);
        } else if !get_keys_pressed().is_empty() {
            // A key may have changed a setting, or taken a step.
            self.hand.look_again();
        }
    }

    fn update(&mut self, ui: &mut Ui, layout: &Layout) -> Result<(), Error> {
        let shape = Vec2::new(layout.stage.w, layout.stage.h);
        self.scenes[self.current].fit(shape);
        if std::mem::take(&mut self.reset) {
            (self.hand, self.error) = (Hand::Empty, None);
            self.simulation.restart(self.scenes[self.current].set_up(shape)?);
        }
        // A press that dismisses something does nothing else.
        if ui.pointer.pressed_in(layout.stage)
            && (std::mem::take(&mut self.help) || self.simulation.impact.take().is_some())
        {
            ui.pointer.pressed = false;
        }
        let (view, stage, paused) =
            (self.view(layout), layout.stage, !self.simulation.is_running());
        let (scene, world) = (&mut *self.scenes[self.current], &mut self.simulation.world);
        self.hand.update(&ui.pointer, Reach { world, scene, view, stage, paused })?;
        scene.input(world, &ui.pointer, stage, view)?;
        self.simulation.waiting = self.hand.is_aiming();
        self.simulation.run(scene, get_frame_time().max(0.0))
    }

    fn draw_stage(&self, ui: &mut Ui, layout: &Layout) {
        let (simulation, view) = (&self.simulation, self.view(layout));
        let mut stage = Stage { canvas: &mut ui.canvas, view, alpha: simulation.alpha() };
        if let Some(impact) = &simulation.impact {
            self.scene().draw(&impact.world, &mut stage);
            ui.canvas.end_layer();
            impact.draw(&mut ui.canvas, view, layout);
        } else {
            self.scene().draw(&simulation.world, &mut stage);
            stage.canvas.end_layer();
            self.hand.draw(&simulation.world, &mut stage);
        }
        ui.canvas.end_layer();
        // A close-up or a long pull reaches beyond the stage.
        if simulation.impact.is_some()
            || self.hand.ball().is_some()
            || self.scene().aim_ends_at().is_some()
        {
            layout.surround().into_iter().for_each(|strip| ui.canvas.rect(strip, 0.0, BACKGROUND));
        }
    }
}
